import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";

import { Engine, Refused, type Runtime } from "./engine.ts";
import type { Questions } from "./protocol.ts";

export const RuntimeContext = createContext<Runtime | null>(null);

/** A worker that lasts as long as the component. */
export function useEngine(keepsState = false): Engine {
  const runtime = useContext(RuntimeContext);
  if (!runtime) throw new Error("an engine needs a RuntimeContext");
  const engine = useMemo(() => new Engine(runtime, keepsState), [runtime, keepsState]);
  useEffect(() => () => engine.close(), [engine]);
  return engine;
}

export interface Answered<Name extends keyof Questions> {
  /** The last question that had an answer, which may be an earlier one. */
  asked?: Questions[Name][0];
  answer?: Questions[Name][1];
  refused?: Refused;
}

/** Asks again whenever `details`, which must be memoised, is another object. */
export function useAnswer<Name extends keyof Questions>(
  engine: Engine,
  name: Name,
  details: Questions[Name][0],
): Answered<Name> {
  const [answered, setAnswered] = useState<Answered<Name>>({});
  useEffect(() => {
    let isWanted = true;
    engine.ask(name, details).then(
      (answer) => isWanted && setAnswered({ asked: details, answer }),
      (error) => isWanted && setAnswered((last) => ({ ...last, refused: Refused.from(error) })),
    );
    return () => void (isWanted = false);
  }, [engine, name, details]);
  return answered;
}
