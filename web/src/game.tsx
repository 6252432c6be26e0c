/** The page of "Download as a game". */

import "./styles/base.css";
import "./styles/stage.css";
import "./styles/play.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { useAnswer, useEngine } from "./engine/hooks.ts";
import { Report } from "./parts/Report.tsx";
import { Levels } from "./play/Levels.tsx";
import { unpack, unpackText } from "./share/packing.ts";
import { start } from "./start.tsx";

function Game({ puzzle }: { puzzle: { source: string } }): JSX.Element {
  const { answer: outline, refused } = useAnswer(useEngine(), "outline", puzzle);
  const [level, setLevel] = useState(0);
  const title = outline?.title ?? "A puzzle";
  useEffect(() => void (document.title = title), [title]);
  return (
    <main class="game">
      <h1>{title}</h1>
      {refused && <Report text={refused.message} />}
      {outline && (
        <Levels
          source={puzzle.source}
          about={outline.about}
          levels={outline.levels}
          chosen={level}
          onChoose={setLevel}
        />
      )}
    </main>
  );
}

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as {
  source: string;
  module: string;
};
void unpackText(data.source).then((source) =>
  start(unpack(data.module), <Game puzzle={{ source }} />),
);
