// Reads YAML as kubectl does, or refuses it and names the line. The `yaml` library parses; layout.ts prepares the text
// for it, and values.ts and scalars.ts give the parsed nodes kubectl's meaning.

import { Composer, type CST, type Document, Lexer, Parser } from 'yaml';
import { GateError } from '../../base/errors.ts';
import type { Limits } from '../../base/limits.ts';
import { overdue, type Work } from '../../base/scheduler.ts';
import { nestedTooDeeply } from '../jsonText.ts';
import { pasteAdvice, YamlFault } from './fault.ts';
import { strictLayout } from './layout.ts';
import { documentValue } from './values.ts';

const OPTIONS = {
  schema: 'failsafe',
  resolveKnownTags: false,
  merge: false,
  // The library's own check takes quadratic time.
  uniqueKeys: false,
} as const;

/** The value of each document in the text. A message counts its lines from `firstLine`. */
export function* yamlDocuments(source: string, limits: Limits, firstLine = 1): Work<unknown[]> {
  let text = source;
  try {
    text = yield* strictLayout(source, limits);
    const values: unknown[] = [];
    const [parser, composer] = [new Parser(), new Composer(OPTIONS)];
    function* read(documents: Iterable<Document>): Work<void> {
      for (const document of documents) {
        throwFirstError(document);
        yield;
        values.push(documentValue(document, limits));
      }
    }
    function* compose(tokens: Iterable<CST.Token>): Work<void> {
      for (const token of tokens) yield* read(withoutStackTraces(() => [...composer.next(token)]));
    }
    for (const lexeme of new Lexer().lex(text)) {
      yield* compose(parser.next(lexeme));
      if (overdue()) yield;
    }
    yield* compose(parser.end());
    yield* read(composer.end());
    return values;
  } catch (error) {
    if (error instanceof RangeError) throw nestedTooDeeply();
    throw error instanceof YamlFault ? explained(error, error.text ?? text, firstLine) : error;
  }
}

/** The library makes an Error for each fault, and a text can hold one for each token. Their stacks would take seconds. */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function throwFirstError({ errors }: Document): void {
  if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) throw nestedTooDeeply();
  const [error] = errors;
  // The library quotes the source after a colon, and an unquoted password is a likely cause of an error.
  if (error) throw new YamlFault(error.message.replace(/(?<=\w): .*/s, '').slice(0, 200), error.pos[0]);
}

function explained({ message, offset }: YamlFault, text: string, firstLine: number): GateError {
  const lines = text.trimEnd().split('\n');
  const line = Math.min(lines.length, text.slice(0, offset).split('\n').length);
  const joined =
    lines.length === 1 && firstLine === 1
      ? " It is all on one line: curl's -d removes line breaks, --data-binary does not."
      : '';
  const advice = pasteAdvice(lines[line - 1]) || joined;
  const sentence = /[.?]$/.test(message) ? message : `${message}.`;
  return new GateError('BAD_USER_INPUT', `The YAML is wrong on line ${firstLine - 1 + line}: ${sentence}${advice}`);
}
