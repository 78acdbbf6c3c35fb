import { conditionOf } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { byPhase, failsWithout, failure, kindsOf, rule } from '../ruleKit.ts';
import { runsOnce } from '../undatedStatus.ts';

const GROUP = 'cert-manager.io';

export const CERT_MANAGER_HEALTH: KindDefinition[] = [
  // A Certificate is not ready all through its issuance. Issuing is set to False only when that has failed.
  rule(kindsOf(GROUP, 'Certificate'), failsWithout('Issuing')),
  rule(kindsOf(GROUP, 'Issuer', 'ClusterIssuer'), failsWithout('Ready')),
  rule(
    kindsOf(GROUP, 'CertificateRequest'),
    (request) => {
      const readiness = conditionOf(request, 'Ready');
      return readiness?.reason === 'Failed' ? failure(request, readiness) : undefined;
    },
    runsOnce(),
  ),
  rule(
    kindsOf('acme.cert-manager.io', 'Order', 'Challenge'),
    byPhase({ READY: ['valid'], FAILED: ['invalid', 'expired', 'errored'] }, ['state']),
    runsOnce(),
  ),
];
