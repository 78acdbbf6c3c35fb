import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';

/** The path of a file among other projects' CRDs and objects. */
export function corpusPath(...parts) {
  const { CORPUS } = process.env;
  if (!CORPUS || !existsSync(CORPUS)) throw new Error('Run these as: npm run test:corpus -- <folder>');
  return join(CORPUS, ...parts);
}

export const corpusFolder = (...parts) => readdirSync(corpusPath(...parts)).sort();

export const corpusText = (...parts) => readFileSync(corpusPath(...parts), 'utf8');

/** The objects in a YAML file, each with the text of its own document. */
export function corpusObjects(...parts) {
  const text = corpusText(...parts);
  return parseAllDocuments(text)
    .map((document) => ({ object: document.toJS(), text: text.slice(document.range[0], document.range[2]) }))
    .filter(({ object }) => object);
}
