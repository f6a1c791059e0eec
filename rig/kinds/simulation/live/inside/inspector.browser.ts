import { begin, finish } from './gestures.js';
import type { Inspector } from './inspector.js';
import { layout, scrollToStage, showOnlyStages } from './layout.js';
import { operate, widgets } from './widgets.js';

const inspector: Inspector = { scrollToStage, layout, showOnlyStages, widgets, operate, begin, finish };

Object.assign(globalThis, { inspector });
