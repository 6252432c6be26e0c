/** Runs the library off the page's thread, one request at a time. */

import init, { Engine } from "../../generated/puzzle_wasm.js";
import type { FromWorker, Progress, Refusal, ToWorker } from "./protocol.ts";

type Reply = Extract<FromWorker, { reply: unknown }>;

const MUCH_MEMORY = 192 << 20;

const post = (message: FromWorker): void => self.postMessage(message);

let started: Promise<{ engine: Engine; memory: WebAssembly.Memory }>;

async function start(module: WebAssembly.Module): typeof started {
  const { memory } = await init({ module_or_path: module });
  const report = (json: string): void => post({ progress: JSON.parse(json) as Progress });
  return { engine: new Engine(report), memory };
}

async function answer(request: string): Promise<Reply> {
  try {
    const { engine, memory } = await started;
    const reply = JSON.parse(engine.reply(request)) as Reply["reply"];
    return { reply, isSpent: memory.buffer.byteLength > MUCH_MEMORY };
  } catch (error) {
    return { reply: { refusal: describe(error) }, isSpent: true };
  }
}

/** A panic is thrown as an `Error`. What traps without one is an allocation, or the stack. */
function describe(error: unknown): Refusal {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError
    ? { kind: "memory", text: "The browser has no more memory for this." }
    : { kind: "crash", text: `The solver failed: ${String(error)}` };
}

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ("module" in data) started = start(data.module);
  else void answer(data.request).then(post);
};
