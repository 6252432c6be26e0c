import type { JSX } from "preact";

import { Icon } from "../parts/Icon.tsx";

const CONFETTI = 28;

interface Props {
  verdict: string;
  onAgain: () => void;
  /** Absent on the last level. */
  onNext?: () => void;
}

export function Win({ verdict, onAgain, onNext }: Props): JSX.Element {
  return (
    <section class="win" aria-label="Solved">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <i key={index} style={{ "--n": index }} />
      ))}
      <div class="card">
        <h2>Well done!</h2>
        <p role="status">{verdict}</p>
        <div class="row">
          <button onClick={onAgain}>
            <Icon name="restart" /> Again
          </button>
          {onNext && (
            <button class="primary" onClick={onNext}>
              Next level <Icon name="right" />
            </button>
          )}
        </div>
      </div>
    </section>
  );
}
