// Fails when an import in src/ points up this list. docs/architecture.md says what each layer is for.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const LAYERS = 'cli sandbox server graphql rest controller kinds resources access cache kube query model gitjob'.split(
  ' ',
);
const GATEWAY = ['server', 'graphql', 'rest', 'kinds', 'resources', 'access'];

/** Files directly in src/ are the lowest layer. */
const layerOf = (path: string): string => (path.includes(sep) ? (path.split(sep)[0] ?? '') : '');
const depthOf = (layer: string): number => (layer ? LAYERS.indexOf(layer) : LAYERS.length);

function objection(from: string, to: string): string | undefined {
  if (from === to) return undefined;
  if (from === 'dashboard' || to === 'dashboard') return 'the dashboard is a client of the public API only';
  if (depthOf(from) < 0 || depthOf(to) < 0) return 'a folder is missing from the list of layers';
  if (depthOf(to) < depthOf(from)) return 'imports point down';
  if (GATEWAY.includes(from) && to === 'controller') return 'the gateway never imports the controller';
  if (from === 'controller' && GATEWAY.includes(to)) return 'the controller never imports the gateway';
  if (['graphql', 'rest'].includes(from) && ['cache', 'kube'].includes(to)) return 'front ends go through resources/';
  return undefined;
}

for (const file of readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => /\.tsx?$/.test(path))) {
  for (const { fileName } of ts.preProcessFile(readFileSync(join('src', file), 'utf8')).importedFiles) {
    const problem = fileName.startsWith('.') && objection(layerOf(file), layerOf(join(dirname(file), fileName)));
    if (!problem) continue;
    console.error(`src/${file} imports ${fileName}: ${problem}`);
    process.exitCode = 1;
  }
}
