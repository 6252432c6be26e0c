import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Touch } from "../board/Board.tsx";
import { Stage } from "../board/Stage.tsx";
import { CasePicker } from "../parts/CasePicker.tsx";
import { Report } from "../parts/Report.tsx";
import { Controls } from "./Controls.tsx";
import { readKey, readTouch } from "./gestures.ts";
import { useGame } from "./useGame.ts";
import { useKeys } from "./useKeys.ts";
import { Win } from "./Win.tsx";

interface Props {
  source: string;
  input: string;
  onWin: () => void;
  onNextLevel?: () => void;
}

export function PlayPanel({ source, input, onWin, onNextLevel }: Props): JSX.Element {
  const [index, setIndex] = useState(0);
  const { turn, frame, refused, send } = useGame(source, input, index);
  const pressed = useRef<Touch | null>(null);
  const hasWon = !!turn?.solved && frame + 1 === turn.scene.frames.length;
  const next = turn && index + 1 < turn.cases ? (): void => setIndex(index + 1) : onNextLevel;
  useLayoutEffect(() => {
    if (hasWon) onWin();
  }, [hasWon, onWin]);
  useKeys((key) => {
    const command = turn && readKey(key);
    if (key === "n" || (key === "Enter" && hasWon)) next?.();
    else if (command) send(command);
    else return false;
    return true;
  });

  if (refused) {
    return (
      <div class="panel">
        <Report text={refused.message} />
        <div class="row">
          <button onClick={() => send({ do: "restart" })}>Restart</button>
        </div>
      </div>
    );
  }
  if (!turn) return <div class="panel" aria-busy="true" />;
  const onTouch = (touch: Touch): void => {
    if (touch.phase === "down") pressed.current = touch;
    const command = touch.phase === "up" && pressed.current && readTouch(pressed.current, touch);
    if (command) send(command);
  };
  return (
    <div class="panel">
      <CasePicker index={index} count={turn.cases} onPick={setIndex} />
      <Stage key={index} scene={turn.scene} frame={frame} marks={turn} follows onTouch={onTouch} />
      <p class={`notice ${turn.tone}`} aria-live="polite">
        {!turn.solved && turn.notice}
      </p>
      <Controls turn={turn} send={send} />
      {hasWon && (
        <Win verdict={turn.notice} onAgain={() => send({ do: "restart" })} onNext={next} />
      )}
    </div>
  );
}
