import type { FromWorker, Progress, Questions, Refusal, ToWorker } from "./protocol.ts";

/** What a worker is made from. */
export interface Runtime {
  module: WebAssembly.Module;
  workerUrl: string;
}

export class Refused extends Error {
  readonly kind: Refusal["kind"];

  constructor({ kind, text }: Refusal) {
    super(text);
    this.kind = kind;
  }

  static from(error: unknown): Refused {
    return error instanceof Refused ? error : new Refused({ kind: "crash", text: String(error) });
  }
}

interface Job {
  request: string;
  resolve: (answer: never) => void;
  reject: (refused: Refused) => void;
  onProgress?: (progress: Progress) => void;
}

/** The library in a worker of its own. It answers in the order asked. */
export class Engine {
  private worker: Worker | undefined;
  /** The first is with the worker. */
  private readonly jobs: Job[] = [];

  /** One that `keepsState` is not replaced merely to free its memory. */
  constructor(
    private readonly runtime: Runtime,
    private readonly keepsState = false,
  ) {}

  ask<Name extends keyof Questions>(
    ask: Name,
    details: Questions[Name][0],
    onProgress?: (progress: Progress) => void,
  ): Promise<Questions[Name][1]> {
    return new Promise((resolve, reject) => {
      const request = JSON.stringify({ ask, ...details }, wellFormed);
      if (this.jobs.push({ request, resolve, reject, onProgress }) === 1) this.sendNext();
    });
  }

  /** A busy worker reads no messages, so stopping it means ending it. */
  stop(): void {
    if (this.jobs.length > 0) this.close();
  }

  close(refusal: Refusal = { kind: "stopped", text: "Stopped." }): void {
    this.endWorker();
    for (const job of this.jobs.splice(0)) job.reject(new Refused(refusal));
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startWorker(): Worker {
    const worker = new Worker(this.runtime.workerUrl);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = (): void => {
      if (worker === this.worker) this.close({ kind: "crash", text: "The solver did not start." });
    };
    worker.postMessage({ module: this.runtime.module } satisfies ToWorker);
    return worker;
  }

  private sendNext(): void {
    const job = this.jobs[0];
    if (!job) return;
    this.worker ??= this.startWorker();
    this.worker.postMessage({ request: job.request } satisfies ToWorker);
  }

  private receive(message: FromWorker): void {
    if ("progress" in message) return this.jobs[0]?.onProgress?.(message.progress);
    const { reply, isSpent } = message;
    const job = this.jobs.shift();
    if ("ok" in reply) job?.resolve(reply.ok as never);
    else job?.reject(new Refused(reply.refusal));
    if (isSpent && !(this.keepsState && "ok" in reply)) this.endWorker();
    this.sendNext();
  }
}

/** Half of a surrogate pair is no text to Rust. Its stand-in has the same length. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
