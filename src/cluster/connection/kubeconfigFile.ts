/** Reads one kubeconfig file. As with kubectl, unknown settings are ignored, and so are broken entries until they are used. */

import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../base/errors.ts';
import { parseYaml, readText, optionalText as text, validated, withoutNulls } from '../configFile.ts';

/** kubectl reads YAML 1.1, in which `yes` and `on` are true. */
const flag = z.stringbool({ truthy: ['true', 'yes', 'y', 'on'], falsy: ['false', 'no', 'n', 'off'] }).default(false);

const contextEntry = z.object({ cluster: text, user: text, namespace: text });

const clusterEntry = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': flag,
  'tls-server-name': text,
  'proxy-url': text,
});

const userEntry = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  as: text,
  'as-uid': text,
  'as-groups': z.array(z.string()).default([]),
  'as-user-extra': z.record(z.string(), z.array(z.string())).default({}),
  'auth-provider': z.object({ name: z.string(), config: z.record(z.string(), z.string()).default({}) }).optional(),
  exec: z
    .object({
      apiVersion: z.string(),
      command: z.string().min(1, 'is empty'),
      args: z.array(z.string()).default([]),
      env: z.array(z.object({ name: z.string().min(1, 'is empty'), value: z.string().default('') })).default([]),
      installHint: text,
      provideClusterInfo: flag,
      /** `Never`, `IfAvailable` (the default) or `Always`. */
      interactiveMode: text,
    })
    .optional(),
});

const namedEntries = z.array(z.looseObject({ name: z.string().default('') })).default([]);
const wholeFile = z.object({
  'current-context': text,
  contexts: namedEntries,
  clusters: namedEntries,
  users: namedEntries,
});

export type ContextEntry = z.output<typeof contextEntry>;
export type ClusterEntry = z.output<typeof clusterEntry>;
export type UserEntry = z.output<typeof userEntry>;

/** The extension of a cluster that kubectl hands to exec plugins. */
const EXEC_EXTENSION = 'client.authentication.k8s.io/exec';

export class KubeconfigFile {
  readonly path: string;
  readonly #text: string;
  readonly #content: z.output<typeof wholeFile>;

  constructor(path: string) {
    this.path = path;
    try {
      this.#text = readText(path);
      this.#content = validated(wholeFile, withoutNulls(parseYaml(this.#text, 'failsafe')[0]?.toJS() ?? {}));
    } catch (error) {
      throw new Error(`Cannot read the kubeconfig ${path}: ${messageOf(error)}`);
    }
  }

  get currentContext(): string | undefined {
    return this.#content['current-context'];
  }

  get contextNames(): string[] {
    return this.#content.contexts.map(({ name }) => name);
  }

  context(name: string): ContextEntry | undefined {
    return this.#entry('context', name, contextEntry);
  }

  cluster(name: string): ClusterEntry | undefined {
    return this.#entry('cluster', name, clusterEntry);
  }

  user(name: string): UserEntry | undefined {
    return this.#entry('user', name, userEntry);
  }

  /** This is the one free-form value that is passed on, so it is read again with its numbers and booleans typed. */
  execExtension(cluster: string): unknown {
    if (!this.#text.includes(EXEC_EXTENSION)) return undefined;
    const at = this.#content.clusters.findIndex(({ name }) => name === cluster);
    const extensions = parseYaml(this.#text, 'yaml-1.1')[0]?.toJS().clusters.filter(Boolean)[at].cluster?.extensions;
    return Array.isArray(extensions) ? extensions.find((each) => each?.name === EXEC_EXTENSION)?.extension : undefined;
  }

  /** A path in a kubeconfig is relative to that file. */
  resolvePath(path: string): string {
    return resolve(dirname(this.path), path);
  }

  #entry<T>(type: 'context' | 'cluster' | 'user', name: string, schema: z.ZodType<T>): T | undefined {
    const [entry, ...repeats] = this.#content[`${type}s`].filter((each) => each.name === name);
    try {
      // Two kubeconfigs that were pasted together often share a name, and the first may be the wrong cluster.
      if (repeats.some((each) => !isDeepStrictEqual(each, entry))) throw new Error('It is defined twice, differently.');
      return entry && validated(schema, entry[type] ?? {});
    } catch (error) {
      throw new Error(`The kubeconfig ${this.path} has a mistake in the ${type} "${name}": ${messageOf(error)}`);
    }
  }
}
