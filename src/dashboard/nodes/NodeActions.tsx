import type { JSX } from 'preact';
import { mutate } from '../api/mutate.ts';
import { useRefusalToWrite } from '../api/rights.ts';
import { CordonDocument, type NodeRowFragment, UncordonDocument } from '../generated/operations.ts';
import { Action } from '../ui/Action.tsx';
import { useWrite } from '../ui/useWrite.tsx';
import { navigate } from '../view/address.ts';
import { keyOf, opening } from '../view/dialogs.ts';
import { forgetDrain } from './drain/drains.tsx';

/** The further rights that a drain needs are checked by its preview. */
export function NodeActions({ node }: { node: NodeRowFragment }): JSX.Element {
  const target = keyOf(node);
  const refusal = useRefusalToWrite(
    'nodes',
    ['patch', 'get'].map((verb) => ({ ...target, verb, resource: 'nodes' })),
  );
  const isCordoned = node.schedulable === false;
  const write = useWrite(target, isCordoned ? 'Not uncordoned' : 'Not cordoned');

  function toggle(): void {
    const key = { cluster: target.cluster, name: target.name };
    void write.send(() => mutate(isCordoned ? UncordonDocument : CordonDocument, key));
  }

  function drain(): void {
    forgetDrain(target);
    navigate(opening('drain', target));
  }

  return (
    <>
      <div class="actions">
        <Action refusal={refusal} onPress={toggle}>
          {isCordoned ? 'Uncordon' : 'Cordon'}
        </Action>
        <Action class="danger" refusal={refusal} onPress={drain}>
          Drain…
        </Action>
      </div>
      {write.failure}
    </>
  );
}
