import type { JSX } from "preact";

const PATHS = {
  write: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  solve: "M4 19h5v-7h6V5h5M17 2l3 3-3 3",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  design: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  manual: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  restart: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...button }: Props): JSX.Element {
  return (
    <button class="round" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
