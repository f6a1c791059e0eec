export { isFramed, PICTURES, replayOf } from '../../rig/boards/indexed/exhibits.js';
