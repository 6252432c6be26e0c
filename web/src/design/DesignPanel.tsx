import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { Touch } from "../board/Board.tsx";
import { Stage } from "../board/Stage.tsx";
import { Refused } from "../engine/engine.ts";
import { useAnswer, useEngine } from "../engine/hooks.ts";
import type { Brush } from "../engine/protocol.ts";
import { CasePicker } from "../parts/CasePicker.tsx";
import { Icon } from "../parts/Icon.tsx";
import { Report } from "../parts/Report.tsx";
import { BestCost } from "./BestCost.tsx";
import { Brushes } from "./Brushes.tsx";
import { Harder } from "./Harder.tsx";

interface Props {
  /** The text as it is now, and as it was when `input` was last read from it. */
  source: string;
  checkedSource: string;
  input: string;
  level: number;
  onEdit: (source: string) => void;
  onAddLevel: (source: string) => void;
  onUndo: () => void;
}

export function DesignPanel(props: Props): JSX.Element {
  const { source, level, onEdit, onAddLevel } = props;
  const engine = useEngine();
  const [index, setIndex] = useState(0);
  const [picked, setPicked] = useState("");
  const [message, setMessage] = useState("");
  const subject = useMemo(() => ({ source, level, case: index }), [source, level, index]);
  const { answer: canvas, refused } = useAnswer(engine, "canvas", subject);
  // A brush stays after its last cell has been painted over.
  const known = useRef(new Map<string, Brush>());
  for (const brush of canvas?.brushes ?? []) {
    if (!known.current.has(brush.value)) known.current.set(brush.value, brush);
  }
  const brushes = [...known.current.values()];
  const value = picked || (brushes[0]?.value ?? "");

  // Each dab edits what the one before it gave, however quickly they come.
  const stroke = useRef({ source: Promise.resolve(source), cell: -1, pending: 0 });
  const paint = ({ phase, cell }: Touch): void => {
    const dabs = stroke.current;
    if (cell === undefined || (phase !== "down" && cell === dabs.cell)) return;
    if (dabs.pending++ === 0) dabs.source = Promise.resolve(source);
    dabs.cell = cell;
    setMessage("");
    dabs.source = dabs.source.then(async (before) => {
      const asked = engine.ask("paint", { ...subject, source: before, cell, value });
      const after = await asked.catch((error) => (setMessage(Refused.from(error).message), before));
      onEdit(after);
      dabs.pending--;
      return after;
    });
  };
  const copy = (): void =>
    void engine.ask("copyLevel", { source, level }).then(onAddLevel, () => null);

  const trouble = message || refused?.message;
  return (
    <div class="panel">
      <BestCost source={props.checkedSource} input={props.input} index={index} />
      <CasePicker index={index} count={canvas?.cases ?? 0} onPick={setIndex} />
      {canvas && <Stage scene={canvas.scene} onTouch={paint} />}
      {trouble && <Report text={trouble} />}
      {brushes.length > 0 && <Brushes brushes={brushes} chosen={value} onChoose={setPicked} />}
      <div class="row">
        <button onClick={props.onUndo}>
          <Icon name="undo" /> Undo
        </button>
        <button onClick={copy}>Copy</button>
        <Harder source={source} level={level} onFound={onAddLevel} onMessage={setMessage} />
      </div>
    </div>
  );
}
