#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { messageOf } from '../errors.ts';

const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const oneLine = (text: string): string => `${text.trim().replace(/\s*\n\s*/g, ' ')}\n`;

const program = new Command('kubegate')
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(oneLine(text)) });

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(oneLine(`error: ${messageOf(error)}`));
  process.exitCode = 1;
}
