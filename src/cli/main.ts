#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../base/errors.ts';
import { description, version } from '../base/version.ts';
import { controllerCommand } from './controller.ts';
import { demoCommand } from './demo.ts';
import { schemaCommand } from './schema.ts';
import { serveCommand } from './serve.ts';

const oneLine = (text: string): string => `${text.trim().replace(/\s*\n\s*/g, ' ')}\n`;

const program = new Command('kubegate')
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(oneLine(text)) });

for (const command of [serveCommand(), demoCommand(), controllerCommand(), schemaCommand()]) {
  program.addCommand(command.copyInheritedSettings(program));
}

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(oneLine(`error: ${messageOf(error)}`));
  process.exitCode = 1;
}
