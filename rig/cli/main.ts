#!/usr/bin/env node
import { codeOf, EXIT } from '../records/errors.js';
import { reportFailure } from './failure.js';
import { runCommandLine } from './program.js';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? process.exit() : process.exit(EXIT.incomplete)));
// A closed terminal or a full log disk must not end a paid run.
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => reportFailure(error).then((status) => process.exit(status)));

void runCommandLine(process.argv.slice(2));
