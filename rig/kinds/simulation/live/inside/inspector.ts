// What passes between the rig and the scripts of this folder, which run in a world that the page cannot reach.

/** In pixels of the viewport. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Layout {
  /** The large canvases and SVG drawings, largest first. None on a page that draws with HTML elements. */
  stages: Box[];
  text: Box[];
  /** Sliders, tick boxes and the like, whose look changes when they are used even if they are wired to nothing. */
  fields: Box[];
  buttons: Box[];
  /** The boxes around headings, instructions and controls. */
  panels: Box[];
}

export interface Widget {
  /** Such as `button "Start"`. */
  label: string;
  isButton: boolean;
  /** A form control, which plainly invites use. Others only look clickable. */
  native: boolean;
}

export type Gesture = 'click' | 'keys' | 'drag' | 'wheel';

export interface Inspector {
  scrollToStage(): void;
  layout(): Layout;
  /** Hides or shows again everything but the stages' own content. */
  showOnlyStages(only: boolean): void;
  /** Lists the page's controls, those that look like "Start" first. */
  widgets(): Widget[];
  /** Uses the control at this index of the last listing. */
  operate(index: number): void;
  begin(gesture: Gesture): void;
  finish(gesture: Gesture): void;
}
