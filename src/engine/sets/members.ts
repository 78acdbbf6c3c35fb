/** From the documents of a body to the objects that they name in one cluster. */
import { z } from 'zod';
import { GateError, ignoring, invalidManifest, quote } from '../../base/errors.ts';
import { checkName, groupVersionPath } from '../../cluster/connection/paths.ts';
import { CRDS, NAMESPACES } from '../../kube/builtins.ts';
import { groupOf, type JsonObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { Kind } from '../../model/kind.ts';
import type { Session } from '../session.ts';
import { checkWritable } from '../writes/door.ts';
import { isTask } from './actions.ts';
import type { Faults } from './faults.ts';
import { idOfSet, memberId, PART_OF_LABEL, parentOf, type SetName } from './membership.ts';
import { type Occasion, type Ordered, rankOf, timingOf } from './order.ts';

/** One object of a body. */
export interface Document {
  /** For a message: `document 3 (line 40)`. */
  place: string;
  line: number;
  manifest: JsonObject;
}

export interface Identity {
  /** As kubectl spells it: `deployments.apps`. */
  resource: string;
  kind: string;
  namespace?: string | undefined;
  name: string;
}

/** Its manifest has its namespace and the set's label. */
export interface Member extends Document, Identity, Ordered {
  id: string;
  ref: ResourceRef;
}

const text = z.string({
  error: ({ input }) => (input == null ? 'is required' : 'must be a string (in YAML, put it in quotes)'),
});
const AN_OBJECT = { error: 'must be an object' };

const header = z.object({
  apiVersion: text.regex(/^([a-z\d][a-z\d.-]*\/)?[a-z\d]+$/, 'must be such as v1 or apps/v1'),
  kind: text,
  metadata: z.looseObject(
    { name: text, namespace: text.nullish(), labels: z.record(z.string(), z.unknown(), AN_OBJECT).nullish() },
    AN_OBJECT,
  ),
});

const crdHeader = z.object({
  kind: z.literal(CRDS.kind),
  spec: z.object({ group: text, scope: text, names: z.object({ kind: text, plural: text }) }),
});

/** The kind as it is served now, which may be since this request created its CRD. Undefined if the cluster lacks it. */
export function servedKind(session: Session, resource: string): Kind | undefined {
  const kind = session.execution.latestModel.named(resource);
  return kind && session.kinds.has(kind) !== false ? kind : undefined;
}

/** `skipped` are the hooks of other occasions. Nothing is asked of them but a name, so their kinds need not be served. */
export async function resolveMembers(
  session: Session,
  { set, documents, occasion }: { set: SetName; documents: readonly Document[]; occasion: Occasion },
  faults: Faults,
): Promise<{ members: Member[]; skipped: Identity[] }> {
  const [members, skipped]: [Member[], Identity[]] = [[], []];
  const kinds = new KindFinder(session, documents);
  const places = new Map([[memberId({ resource: 'configmaps', ...parentOf(set) }), "the set's own ConfigMap"]]);

  async function resolve(document: Document): Promise<void> {
    const { apiVersion, kind, metadata } = headerOf(document.manifest);
    const timing = timingOf(document.manifest, occasion);
    const ref = timing ? await kinds.writable(apiVersion, kind) : kinds.known(apiVersion, kind);
    const namespace = ref?.namespaced === false ? undefined : metadata.namespace || set.namespace;
    checkName('metadata.name', metadata.name);
    if (namespace !== undefined) checkName('metadata.namespace', namespace);
    const resource = resourceName(ref ?? { group: groupOf(apiVersion), plural: kind });
    const identity = { resource, kind, namespace, name: metadata.name };
    if (!timing || !ref) return void skipped.push(identity);

    const id = memberId(identity);
    const first = places.get(id);
    if (first) throw new GateError('BAD_USER_INPUT', `It is the same object as ${first}.`, { status: 422 });
    places.set(id, document.place);
    const labels = { ...metadata.labels, [PART_OF_LABEL]: idOfSet(set) };
    const manifest = { ...document.manifest, metadata: { ...metadata, namespace, labels } };
    const place = `${document.place}, ${kind} ${metadata.name}`;
    const rank = rankOf(kind, isBuiltIn(session, resource));
    members.push({
      ...identity,
      id,
      ref,
      place,
      line: document.line,
      manifest,
      timing,
      rank,
      isTask: isTask(manifest),
    });
  }

  for (const document of documents) {
    await session.execution.account.turn();
    await resolve(document).catch(faults.at(document));
  }
  // A chart may have one Job twice, for the install and for an upgrade.
  const others = new Map(skipped.map((each) => [memberId(each), each]));
  return { members, skipped: [...others].flatMap(([id, each]) => (places.has(id) ? [] : each)) };
}

export function isBuiltIn(session: Session, resource: string): boolean {
  return servedKind(session, resource)?.source?.builtIn ?? false;
}

function headerOf(manifest: JsonObject): z.infer<typeof header> {
  const { data, error } = header.safeParse(manifest);
  if (data) return data;
  throw invalidManifest(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
}

/** Finds kinds among those that are served, and those whose CRDs the body brings. */
class KindFinder {
  readonly #session: Session;
  readonly #brought: z.infer<typeof crdHeader>['spec'][];
  readonly #discovered = new Map<string, Promise<{ resources?: { name: string; kind: string }[] } | undefined>>();

  constructor(session: Session, documents: readonly Document[]) {
    this.#session = session;
    this.#brought = documents.flatMap(({ manifest }) => crdHeader.safeParse(manifest).data?.spec ?? []);
  }

  known(apiVersion: string, kind: string): ResourceRef | undefined {
    const [group, version = ''] = [groupOf(apiVersion), apiVersion.split('/').at(-1)];
    const served = this.#session.execution.latestModel.kindOf({ apiVersion, kind });
    const local = served && this.#session.kinds.has(served) !== false ? this.#session.kinds.local(served) : undefined;
    if (local) return { group, version, kind, plural: local.plural, namespaced: local.namespaced };
    const crd = this.#brought.find((each) => each.group === group && each.names.kind === kind);
    return crd && { group, version, kind, plural: crd.names.plural, namespaced: crd.scope !== 'Cluster' };
  }

  async writable(apiVersion: string, kind: string): Promise<ResourceRef> {
    const { execution } = this.#session;
    const ref = this.known(apiVersion, kind);
    const served = ref && execution.latestModel.named(resourceName(ref));
    if (served) checkWritable(served);
    if (ref && (served || execution.wouldWrite(ref))) return ref;
    const plural = ref?.plural ?? (await this.#pluralOf(apiVersion, kind));
    if (!plural) {
      const message = `The cluster has no kind ${quote(kind)} in ${apiVersion}, and the set has no CRD for it.`;
      throw new GateError('BAD_USER_INPUT', message, { status: 422 });
    }
    const resource = resourceName({ group: groupOf(apiVersion), plural });
    throw new GateError(
      'FORBIDDEN',
      `This gateway takes no writes to ${resource}; it must be in both --resources and --writable.`,
    );
  }

  async #pluralOf(apiVersion: string, kind: string): Promise<string | undefined> {
    const path = groupVersionPath({ group: groupOf(apiVersion), version: apiVersion.split('/').at(-1) ?? '' });
    const asked =
      this.#discovered.get(path) ??
      this.#session.reader
        .send<object>(NAMESPACES, { path })
        .catch(ignoring('NOT_INSTALLED', 'NOT_FOUND', 'FORBIDDEN'));
    this.#discovered.set(path, asked);
    const found = await this.#discovered.get(path);
    return found?.resources?.find((each) => each.kind === kind && !each.name.includes('/'))?.name;
  }
}
