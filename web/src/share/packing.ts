/** Bytes as compressed text that is safe in an address and in a page. */

export async function pack(contents: BlobPart): Promise<string> {
  const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Fails as soon as there are more than `most` bytes, since a short text can hold very many. */
export async function unpack(packed: string, most = Infinity): Promise<ArrayBuffer> {
  const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  let length = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      if ((length += chunk.length) > most) throw new RangeError("too long");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(bounded)).arrayBuffer();
}

export async function unpackText(packed: string, most?: number): Promise<string> {
  return new TextDecoder().decode(await unpack(packed, most));
}
