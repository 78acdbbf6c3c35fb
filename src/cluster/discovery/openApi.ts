import { ignoring } from '../../base/errors.ts';
import type { ResourceRef } from '../../kube/object.ts';
import type { Definitions } from '../../model/jsonSchema.ts';
import { pooled } from '../../model/schemaPool.ts';
import type { KubeClient } from '../connection/client.ts';
import { groupVersionPath } from '../connection/paths.ts';

export interface OpenApiDocument {
  fingerprint: string;
  definitions: Definitions;
  /** Whether the API server made it from CRDs, rather than passing on an aggregated API's. */
  ofCrds: boolean;
}

/** Where each API version's document is, under a name that holds its hash. */
export type OpenApiIndex = Record<string, { serverRelativeURL: string }>;

type Content = Omit<OpenApiDocument, 'fingerprint'>;

const CRD_DOCUMENT_TITLE = 'Kubernetes CRD Swagger';

/** The API server's OpenAPI documents, each fetched again only when it has changed. */
export class OpenApi {
  readonly #client: KubeClient;
  readonly #latest = new Map<string, { fingerprint: string; loading: Promise<Content> }>();

  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** Undefined before Kubernetes 1.24, which has one OpenAPI 2 document for everything. */
  async index(): Promise<OpenApiIndex | undefined> {
    const request = this.#client.json<{ paths: OpenApiIndex }>({ path: '/openapi/v3' });
    return (await request.catch(ignoring('NOT_INSTALLED', 'FORBIDDEN')))?.paths;
  }

  async ofVersion(ref: ResourceRef, index: OpenApiIndex, idleMs: number | undefined): Promise<OpenApiDocument> {
    const path = groupVersionPath(ref);
    const fingerprint = index[path.slice(1)]?.serverRelativeURL ?? path;
    return { fingerprint, ...(await this.#load(`/openapi/v3${path}`, fingerprint, idleMs)) };
  }

  /** This document has no hash, so it is fetched again when the list of served `kinds` changes. */
  async ofEverything(kinds: string): Promise<OpenApiDocument> {
    return { fingerprint: 'v2', ...(await this.#load('/openapi/v2', kinds, undefined)) };
  }

  #load(path: string, fingerprint: string, idleMs: number | undefined): Promise<Content> {
    const known = this.#latest.get(path);
    if (known?.fingerprint === fingerprint) return known.loading;
    const loading = this.#client
      .json<{ info?: { title?: string }; definitions?: Definitions; components?: { schemas?: Definitions } }>({
        path,
        idleMs,
      })
      .then(({ info, definitions, components }) => ({
        definitions: pooled(definitions ?? components?.schemas ?? {}),
        ofCrds: info?.title === CRD_DOCUMENT_TITLE,
      }));
    loading.catch(() => this.#latest.delete(path));
    this.#latest.set(path, { fingerprint, loading });
    return loading;
  }
}
