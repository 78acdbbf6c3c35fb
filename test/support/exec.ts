import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export const exec = promisify(execFile);
