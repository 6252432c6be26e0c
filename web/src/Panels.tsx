import type { JSX, RefObject } from "preact";
import { useMemo } from "preact/hooks";

import { DesignPanel } from "./design/DesignPanel.tsx";
import type { Outline } from "./engine/protocol.ts";
import { LevelStrip } from "./parts/LevelStrip.tsx";
import { useSettled } from "./parts/useSettled.ts";
import { Levels } from "./play/Levels.tsx";
import { AnswerBadge } from "./solve/AnswerBadge.tsx";
import { JudgeInput } from "./solve/JudgeInput.tsx";
import { SolvePanel } from "./solve/SolvePanel.tsx";
import { useAnswers } from "./solve/useAnswers.ts";
import type { Work } from "./work/drafts.ts";
import type { EditorHandle } from "./write/Editor.tsx";

const JUDGE = "Judge's input";
const TYPING_MS = 120;

interface Props {
  work: Work;
  /** The latest text that had no error, and its outline. */
  source: string;
  outline: Outline;
  editor: RefObject<EditorHandle | null>;
  onChange: (change: Partial<Work>) => void;
  onInputFile: (file: File) => void;
}

/** What stands beside the editor. The judge's input counts as one more level, after the last. */
export function Panels(props: Props): JSX.Element {
  const { work, source, outline, onChange } = props;
  const { levels, about } = outline;
  const playable = useMemo(
    () => (work.input ? [...levels, { name: JUDGE, input: work.input, expect: null }] : levels),
    [levels, work.input],
  );
  if (work.mode !== "play") return <Workshop {...props} />;
  return (
    <Levels
      source={source}
      about={about}
      levels={playable}
      chosen={work.level}
      onChoose={(level) => onChange({ level })}
    />
  );
}

function Workshop({
  work,
  source,
  outline: { levels },
  editor,
  onChange,
  onInputFile,
}: Props): JSX.Element {
  const answers = useAnswers(source, levels);
  const judged = useSettled(work.input, TYPING_MS);
  const isDesign = work.mode === "design";
  const names = [...levels.map(({ name }) => name), ...(isDesign ? [] : [JUDGE])];
  const chosen = Math.min(work.level, names.length - 1);
  const level = levels[chosen];
  const badge = (index: number): JSX.Element | undefined =>
    levels[index] && <AnswerBadge answer={answers[index]} expect={levels[index].expect} />;
  const addLevel = (edited: string): void => {
    editor.current?.replace(edited);
    onChange({ level: levels.length });
  };
  return (
    <>
      <LevelStrip
        names={names}
        chosen={chosen}
        badge={badge}
        onChoose={(level) => onChange({ level })}
      />
      {isDesign && !level && <p class="empty">Write a level, and paint it here.</p>}
      {isDesign && level && (
        <DesignPanel
          key={chosen}
          source={work.source}
          checkedSource={source}
          input={level.input}
          level={chosen}
          onEdit={(edited) => editor.current?.replace(edited)}
          onAddLevel={addLevel}
          onUndo={() => editor.current?.undo()}
        />
      )}
      {!isDesign && !level && (
        <JudgeInput
          text={work.input}
          onText={(input) => onChange({ input })}
          onFile={onInputFile}
        />
      )}
      {!isDesign && (level ?? judged) && (
        <SolvePanel key={chosen} source={source} input={level?.input ?? judged} />
      )}
    </>
  );
}
