import type { JSX } from 'preact';
import { mutate } from '../../api/mutate.ts';
import { useNamespaces } from '../../api/rights.ts';
import { CreateDocument } from '../../generated/operations.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { navigate } from '../../view/address.ts';
import { type Key, opening } from '../../view/dialogs.ts';
import { ALL, type Scope } from '../../view/scope.ts';
import { GITJOBS } from '../rights.ts';
import { Form } from './Form.tsx';
import type { Texts } from './fields.ts';
import { manifestOf } from './manifest.ts';

const BLANK: Texts = { name: '', repo: '', branch: '', revision: '', secret: '', image: '', script: '' };

/** It opens the new GitJob afterwards, because the list's search, filter or page may hide its row. */
export function CreateDialog({ scope, namespace = '' }: { scope: Scope; namespace?: string }): JSX.Element {
  const cluster = scope.chosen === ALL ? scope.home : scope.chosen;
  const targetOf = (values: Texts): Key => ({
    cluster: values.cluster ?? cluster,
    namespace: values.namespace ?? '',
    name: values.name ?? '',
  });

  function useChoices(values: Texts): { cluster: string[]; namespace?: string[] } {
    return {
      // The select must show the cluster that it would write to, also one that is no longer served.
      cluster: [...new Set([...scope.served.map(({ name }) => name), targetOf(values).cluster])],
      namespace: useNamespaces([targetOf(values).cluster], GITJOBS, 'create'),
    };
  }

  return (
    <Dialog title="New GitJob">
      <Form
        id="new"
        initial={{ ...(scope.several && { cluster }), namespace, ...BLANK }}
        pinned={['cluster', 'namespace']}
        useChoices={useChoices}
        blame={{
          ALREADY_EXISTS: ['name', 'A GitJob with this name already exists in the namespace.'],
          NOT_FOUND: ['namespace', 'This namespace was not found in the cluster.'],
        }}
        button="Create"
        failureTitle="Not created"
        subject={targetOf}
        send={(values) => mutate(CreateDocument, { cluster: targetOf(values).cluster, input: manifestOf(values) })}
        done={(_, values) => navigate(opening('gitjob', targetOf(values)), { replace: true })}
      />
    </Dialog>
  );
}
