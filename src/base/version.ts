import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// The package refers to itself by name, which works from src/ and from the bundle in dist/ alike.
const load = createRequire(import.meta.url);

export const { version, description }: { version: string; description: string } = load('kubegate/package.json');

/** The folder that holds package.json and dist/. */
export const packageRoot: string = dirname(load.resolve('kubegate/package.json'));
