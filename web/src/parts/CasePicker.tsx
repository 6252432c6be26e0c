import type { JSX } from "preact";

import { IconButton } from "./Icon.tsx";

interface Props {
  index: number;
  count: number;
  onPick: (index: number) => void;
}

/** Nothing, unless an input has several cases. */
export function CasePicker({ index, count, onPick }: Props): JSX.Element | null {
  if (count < 2) return null;
  return (
    <div class="row">
      <IconButton
        icon="left"
        label="Previous case"
        disabled={index === 0}
        onClick={() => onPick(index - 1)}
      />
      <span>
        Case {index + 1} of {count}
      </span>
      <IconButton
        icon="right"
        label="Next case"
        disabled={index + 1 >= count}
        onClick={() => onPick(index + 1)}
      />
    </div>
  );
}
