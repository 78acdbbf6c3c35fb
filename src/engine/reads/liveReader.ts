import DataLoader from 'dataloader';
import { type Account, BYTES_PER_VALUE } from '../../base/account.ts';
import { ignoring } from '../../base/errors.ts';
import type { Principal } from '../../cluster/access/principal.ts';
import { Collection } from '../../cluster/cache/collection.ts';
import { listEach, nameSelector } from '../../cluster/connection/listStream.ts';
import { normalizeObject } from '../../cluster/connection/objects.ts';
import { resourcePath, type Target } from '../../cluster/connection/paths.ts';
import { weigh } from '../../encoding/weigh.ts';
import { markBulk } from '../../kube/bulk.ts';
import { type KubeObject, type ResourceRef, resourceName } from '../../kube/object.ts';
import type { ReadVerb } from './authorizer.ts';
import { eachOrError } from './batches.ts';

export interface LiveRead extends Target {
  kind: ResourceRef;
  verb: ReadVerb;
  labelSelector?: string | null | undefined;
}

/** One execution's reads from one API server. The server itself checks the caller's rights. Equal reads are sent once. */
export class LiveReader {
  readonly #account: Account;
  readonly #principal: () => Principal;
  readonly #loader = new DataLoader<LiveRead, Collection, string>(
    (reads) => eachOrError(reads, (read) => (read.verb === 'get' ? this.#get(read) : this.#list(read))),
    {
      cacheKeyFn: ({ kind, verb, namespace, name, labelSelector }) =>
        JSON.stringify([resourceName(kind), verb, namespace, name, labelSelector]),
    },
  );

  constructor(account: Account, principal: () => Principal) {
    this.#account = account;
    this.#principal = principal;
  }

  read(read: LiveRead): Promise<Collection> {
    return this.#loader.load(read);
  }

  async #get({ kind, namespace, name }: LiveRead): Promise<Collection> {
    this.#account.liveRead();
    const path = resourcePath(kind, { namespace, name });
    const principal = this.#principal();
    const object = await principal.gateForGets(resourceName(kind))(() => {
      if (this.#account.exceeded) throw this.#account.exceeded;
      return principal.client.json<KubeObject>({ path }).catch(ignoring('NOT_FOUND'));
    });
    return new Collection(object ? [this.#paidFor(normalizeObject(kind, object))] : []);
  }

  async #list({ kind, namespace, name, labelSelector }: LiveRead): Promise<Collection> {
    this.#account.liveRead();
    const query = { labelSelector: labelSelector || undefined, fieldSelector: name && nameSelector(name) };
    const objects: KubeObject[] = [];
    await listEach(this.#principal().client, kind, { namespace, query }, ({ object }) => {
      objects.push(this.#paidFor(object));
    });
    return new Collection(objects);
  }

  #paidFor(object: KubeObject): KubeObject {
    const values = weigh(object) + weigh(object.metadata.managedFields);
    this.#account.spend(values);
    return markBulk(object, values * BYTES_PER_VALUE);
  }
}
