import { hasCode, messageOf } from '../../base/errors.ts';
import { apiVersionOf, compareText, type ResourceRef, resourceId } from '../../kube/object.ts';
import { BASELINE } from '../../model/baseline.ts';
import { definitionFor, isBuiltInDefinition } from '../../model/jsonSchema.ts';
import type { KindSource } from '../../model/kind.ts';
import type { FailedApi } from '../../model/model.ts';
import { isSecret, type Selection } from '../../model/selection.ts';
import type { KubeClient } from '../connection/client.ts';
import { groupVersionPath } from '../connection/paths.ts';
import { OpenApi, type OpenApiDocument } from './openApi.ts';

export interface Discovered {
  groups: string[];
  sources: KindSource[];
  failures: FailedApi[];
}

type Listed = ResourceRef & Pick<KindSource, 'hasStatus' | 'scale'> & { verbs: string[] };
type Api = Pick<ResourceRef, 'group' | 'version'>;

/** An aggregated API that hangs must not hold up the others for long. */
const AGGREGATED_IDLE_MS = 5000;

const isKubernetes = ({ group }: Api): boolean => BASELINE.groups.includes(group);
const idleMsFor = (api: Api): number | undefined => (isKubernetes(api) ? undefined : AGGREGATED_IDLE_MS);

/**
 * Finds the selected kinds, and their schemas, from the API server's discovery and OpenAPI documents. An aggregated API
 * that fails keeps the kinds that it had: were they to go, every query that mentions one would be refused whole.
 */
export class Discovery {
  readonly #client: KubeClient;
  readonly #selection: Selection;
  readonly #openApi: OpenApi;
  /** What each API version last listed. */
  readonly #listings = new Map<string, Listed[]>();
  #sources: KindSource[] = [];

  constructor(client: KubeClient, selection: Selection) {
    this.#client = client;
    this.#selection = selection;
    this.#openApi = new OpenApi(client);
  }

  /** Leaves out the kinds for which `hasCrd` holds. Throws only when one of Kubernetes' own APIs cannot be read. */
  async run(hasCrd: (ref: ResourceRef) => boolean): Promise<Discovered> {
    const [apis, index] = await Promise.all([
      this.#client.json<{ groups: { name: string; versions: { version: string }[] }[] }>({ path: '/apis' }),
      this.#openApi.index(),
    ]);
    const groups = [{ name: '', versions: [{ version: 'v1' }] }, ...apis.groups];
    const failures: FailedApi[] = [];
    const perGroup = groups
      .filter(({ name }) => this.#selection.touches(name))
      .map(async ({ name: group, versions }) => {
        const listed = await Promise.all(
          versions.map(({ version }) => this.#list({ group, version }, hasCrd, failures)),
        );
        return this.#choose(listed.flat().filter((ref) => !hasCrd(ref)));
      });
    const chosen = (await Promise.all(perGroup)).flat();
    const kinds = chosen.map(resourceId).join();
    const documentOf = (ref: ResourceRef): Promise<OpenApiDocument> =>
      index ? this.#openApi.ofVersion(ref, index, idleMsFor(ref)) : this.#openApi.ofEverything(kinds);
    this.#sources = await Promise.all(chosen.map((ref) => this.#source(ref, documentOf(ref))));
    return {
      groups: groups.map(({ name }) => name),
      sources: this.#sources,
      failures: failures.sort((a, b) => compareText(apiVersionOf(a), apiVersionOf(b))),
    };
  }

  async #list(api: Api, hasCrd: (ref: ResourceRef) => boolean, failures: FailedApi[]): Promise<Listed[]> {
    const known = this.#listings.get(apiVersionOf(api)) ?? [];
    if (known.length > 0 && known.every(hasCrd)) return known;
    try {
      const { resources } = await this.#client.json<{ resources: (Listed & { name: string })[] | null }>({
        path: groupVersionPath(api),
        idleMs: idleMsFor(api),
      });
      const listed = (resources ?? [])
        .filter(({ name, verbs }) => !name.includes('/') && verbs?.includes('list'))
        .map(({ name, kind, namespaced, verbs }) => {
          const has = (subresource: string): boolean =>
            resources?.some((each) => each.name === `${name}/${subresource}`) ?? false;
          return {
            ...api,
            plural: name,
            kind,
            namespaced,
            verbs,
            hasStatus: has('status'),
            scale: has('scale') ? {} : undefined,
          };
        });
      this.#listings.set(apiVersionOf(api), listed);
      return listed;
    } catch (error) {
      if (api.group && hasCode(error, 'NOT_INSTALLED')) return [];
      if (isKubernetes(api)) throw error;
      failures.push({ ...api, warning: `The API ${apiVersionOf(api)} cannot be read. ${messageOf(error)}` });
      return known;
    }
  }

  /** `listed` is one group's resources, with its versions in order of preference. */
  #choose(listed: Listed[]): Listed[] {
    return listed.filter((ref) => {
      const versions = listed.filter(({ plural }) => plural === ref.plural).map(({ version }) => version);
      return this.#selection.versionOf(ref, versions) === ref.version;
    });
  }

  /**
   * An aggregated API may filter its list for each caller, as OpenShift's Projects do, so what the gateway's account
   * sees of one must not be served to others. Only kinds that are known to be built in or from a CRD are cacheable.
   */
  async #source({ verbs, ...ref }: Listed, loading: Promise<OpenApiDocument>): Promise<KindSource> {
    const watchable = verbs.includes('watch') && !isSecret(ref);
    const bare = {
      ...ref,
      builtIn: isKubernetes(ref),
      aggregated: !isKubernetes(ref),
      cacheable: watchable && isKubernetes(ref),
      document: undefined,
    };
    try {
      const { fingerprint, definitions, ofCrds } = await loading;
      const name = definitionFor(definitions, ref);
      if (name === undefined) return { ...bare, fingerprint, aggregated: bare.aggregated && !ofCrds };
      const builtIn = isBuiltInDefinition(name);
      const aggregated = !builtIn && !ofCrds;
      const document = { schema: { $ref: name }, definitions };
      return { ...bare, fingerprint, builtIn, aggregated, cacheable: watchable && !aggregated, document };
    } catch (error) {
      if (bare.builtIn) throw error;
      const warnings = [`Its OpenAPI document could not be read. ${messageOf(error)}`];
      return (
        this.#sources.find((each) => resourceId(each) === resourceId(ref)) ?? { ...bare, fingerprint: '', warnings }
      );
    }
  }
}
