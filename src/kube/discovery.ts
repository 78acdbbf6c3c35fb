import { hasCode, ignoring, messageOf } from '../errors.ts';
import { type Definitions, definitionFor, isBuiltInDefinition } from '../model/jsonSchema.ts';
import type { KindSource } from '../model/kind.ts';
import type { FailedApi } from '../model/model.ts';
import type { Selection } from '../model/selection.ts';
import { apiVersionOf, compareText, type ResourceRef } from '../object.ts';
import type { KubeClient } from './client.ts';
import { groupVersionPath } from './paths.ts';

export interface Discovered {
  groups: string[];
  sources: KindSource[];
  failures: FailedApi[];
}

type Listed = ResourceRef & { verbs: string[] };

interface OpenApi {
  fingerprint: string;
  definitions: Definitions;
}

type OpenApiIndex = Record<string, { serverRelativeURL: string }>;

/** An aggregated API that hangs must not hold up the others for long. */
const API_TIMEOUT_MS = 5000;

/** Finds the selected kinds, and their schemas, from the API server's discovery and OpenAPI documents. */
export class Discovery {
  readonly #client: KubeClient;
  readonly #selection: Selection;
  /** The latest version of each OpenAPI document, by path. */
  readonly #documents = new Map<string, { fingerprint: string; loading: Promise<Definitions> }>();

  constructor(client: KubeClient, selection: Selection) {
    this.#client = client;
    this.#selection = selection;
  }

  /** Leaves out the API versions for which `skip` holds. Throws only when the API server itself cannot be read. */
  async run(skip: (apiVersion: string) => boolean): Promise<Discovered> {
    const [apis, index] = await Promise.all([
      this.#client.json<{ groups: { name: string; versions: { version: string }[] }[] }>({ path: '/apis' }),
      this.#client.json<{ paths: OpenApiIndex }>({ path: '/openapi/v3' }).catch(ignoring('NOT_INSTALLED', 'FORBIDDEN')),
    ]);
    const groups = [{ name: '', versions: [{ version: 'v1' }] }, ...apis.groups];
    const failures: FailedApi[] = [];
    const perGroup = groups
      .filter(({ name }) => this.#selection.touches(name))
      .map(async ({ name: group, versions }) => {
        const wanted = versions.filter(({ version }) => !skip(apiVersionOf({ group, version })));
        return this.#choose(
          (await Promise.all(wanted.map(({ version }) => this.#list(group, version, failures)))).flat(),
        );
      });
    const chosen = (await Promise.all(perGroup)).flat();
    const everything = chosen.map((ref) => `${apiVersionOf(ref)}/${ref.plural}`).join();
    return {
      groups: groups.map(({ name }) => name),
      sources: await Promise.all(chosen.map((ref) => this.#source(ref, index?.paths, everything))),
      failures: failures.sort((a, b) => compareText(apiVersionOf(a), apiVersionOf(b))),
    };
  }

  async #list(group: string, version: string, failures: FailedApi[]): Promise<Listed[]> {
    try {
      const { resources } = await this.#client.json<{ resources: (Listed & { name: string })[] | null }>({
        path: groupVersionPath({ group, version }),
        signal: AbortSignal.timeout(API_TIMEOUT_MS),
      });
      return (resources ?? [])
        .filter(({ name, verbs }) => !name.includes('/') && verbs?.includes('list'))
        .map(({ name, kind, namespaced, verbs }) => ({ group, version, plural: name, kind, namespaced, verbs }));
    } catch (error) {
      if (group === '') throw error;
      if (hasCode(error, 'NOT_INSTALLED')) return [];
      failures.push({
        group,
        version,
        warning: `The kinds of ${group}/${version} are not served. ${messageOf(error)}`,
      });
      return [];
    }
  }

  /** `listed` is one group's resources, with its versions in order of preference. */
  #choose(listed: Listed[]): Listed[] {
    return listed.filter((ref) => {
      const versions = listed.filter(({ plural }) => plural === ref.plural).map(({ version }) => version);
      return this.#selection.versionOf(ref, versions) === ref.version;
    });
  }

  async #source({ verbs, ...ref }: Listed, index: OpenApiIndex | undefined, everything: string): Promise<KindSource> {
    const warnings: string[] = [];
    const { fingerprint, definitions } = await this.#openApi(ref, index, everything).catch((error): OpenApi => {
      // Serving a built-in kind under a custom kind's name would break its clients: keep what is served, and retry.
      if (!ref.group.includes('.') || !hasCode(error, 'UNAVAILABLE', 'NOT_INSTALLED')) throw error;
      warnings.push(`Its OpenAPI document could not be read. ${error.message}`);
      return { fingerprint: '', definitions: {} };
    });
    const name = definitionFor(definitions, ref);
    return {
      ...ref,
      builtIn: name !== undefined && isBuiltInDefinition(name),
      watchable: verbs.includes('watch'),
      document: name === undefined ? undefined : { schema: { $ref: name }, definitions },
      fingerprint,
      warnings,
    };
  }

  /** OpenAPI 3 has a document for each API version, named by its hash. Before 1.24 there is one for everything. */
  async #openApi(ref: ResourceRef, index: OpenApiIndex | undefined, everything: string): Promise<OpenApi> {
    const path = index ? `/openapi/v3${groupVersionPath(ref)}` : '/openapi/v2';
    const fingerprint = index ? (index[groupVersionPath(ref).slice(1)]?.serverRelativeURL ?? '') : everything;
    let document = this.#documents.get(path);
    if (document?.fingerprint !== fingerprint) {
      const loading = this.#client
        .json<{ definitions?: Definitions; components?: { schemas?: Definitions } }>({
          path,
          idleMs: API_TIMEOUT_MS * 6,
        })
        .then(({ definitions, components }) => definitions ?? components?.schemas ?? {});
      loading.catch(() => this.#documents.delete(path));
      document = { fingerprint, loading };
      this.#documents.set(path, document);
    }
    return { fingerprint: index ? fingerprint : path, definitions: await document.loading };
  }
}
