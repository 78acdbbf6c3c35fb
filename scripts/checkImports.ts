// Fails when an import in src/ points up this list, imports within engine/ form a circle, or GitJob leaks out of its plug-in.
// docs/architecture.md says what each layer is for.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const LAYERS = 'index.ts cli sandbox gateway plugins api engine identity cluster query model encoding kube base'.split(
  ' ',
);
const CONTROLLER = join('plugins', 'gitjob', 'controller') + sep;
const GATEWAY = ['gateway', 'api', 'engine', 'identity'];

const layerOf = (path: string): string => path.split(sep)[0] ?? '';
const depthOf = (layer: string): number => LAYERS.indexOf(layer);

function objection(importer: string, imported: string): string | undefined {
  const [from, to] = [layerOf(importer), layerOf(imported)];
  if (importer.startsWith(CONTROLLER)) {
    if (GATEWAY.includes(to)) return 'the controller never imports the gateway';
  } else if (imported.startsWith(CONTROLLER) && from !== 'cli' && from !== 'sandbox') {
    return 'the gateway never imports the controller';
  }
  if (from === to) return undefined;
  if (from === 'dashboard' || to === 'dashboard') return 'the dashboard is a client of the public API only';
  if (depthOf(from) < 0 || depthOf(to) < 0) return 'a folder is missing from the list of layers';
  if (depthOf(to) < depthOf(from)) return 'imports point down';
  if (/^api\/(graphql|rest)\//.test(importer) && to === 'cluster') return 'front ends go through engine/';
  return undefined;
}

/** GitJob is a plug-in like any other: only these may know of it. demoCluster.ts is what installs the samples. */
const MAY_NAME_GITJOB = /^(plugins\/(gitjob\/|index\.ts$)|dashboard\/|sandbox\/(samples\/|demoCluster\.ts$)|cli\/)/;

/** `gitJobStatus` is a field of Fleet's own GitRepo. */
const GITJOB = /git_?job(?!Status)/i;

function fail(line: string): void {
  console.error(line);
  process.exitCode = 1;
}

/** The imports among the files of engine/, those of types included. */
const engineImports = new Map<string, string[]>();

/** Follows the imports of the trail's last file. Each file is left once, so each circle is reported once. */
function findCircles(trail: string[]): void {
  const file = trail.at(-1) ?? '';
  const imports = engineImports.get(file) ?? [];
  engineImports.delete(file);
  for (const next of imports) {
    if (trail.includes(next)) fail(`a circle of imports: ${[...trail.slice(trail.indexOf(next)), next].join(' -> ')}`);
    else findCircles([...trail, next]);
  }
}

for (const file of readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => /\.tsx?$/.test(path))) {
  const text = readFileSync(join('src', file), 'utf8');
  const imports = ts
    .preProcessFile(text)
    .importedFiles.flatMap(({ fileName }) => (fileName.startsWith('.') ? join(dirname(file), fileName) : []));
  for (const imported of imports) {
    const problem = objection(file, imported);
    if (problem) fail(`src/${file} imports src/${imported}: ${problem}`);
  }
  if (layerOf(file) === 'engine') engineImports.set(file, imports);
  if (GITJOB.test(text) && !MAY_NAME_GITJOB.test(file)) fail(`src/${file} names GitJob: only its plug-in may`);
}
for (const file of engineImports.keys()) findCircles([file]);
