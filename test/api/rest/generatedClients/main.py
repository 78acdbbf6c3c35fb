"""Uses the client that openapi-python-client generated, and prints what it saw as JSON."""
import json
import sys

from kubegate_client import AuthenticatedClient
from kubegate_client.api.awkwards_generated_test import list_generated_test_awkward
from kubegate_client.api.deployments_apps import patch_deployment
from kubegate_client.api.gitjobs import create_git_job, get_git_job, get_git_job_run, list_git_job, trigger_git_job
from kubegate_client.models import GitJob, KubegatePathFilters, KubegateStrategicMergePatch, TriggerGitJobBody

url, token, namespace, manifests = sys.argv[1:]
client = AuthenticatedClient(base_url=url, token=token)
here = {"namespace": namespace, "client": client}
site, broken = (GitJob.from_dict(manifest) for manifest in json.loads(manifests))


def names(**arguments):
    return [row.name for row in list_git_job.sync(**here, **arguments).items]


created = create_git_job.sync(body=site, wait=60, **here)
failed = create_git_job.sync(body=broken, wait=60, **here)
body = TriggerGitJobBody.from_dict({"env": {"TARGET": "eu"}})
started = trigger_git_job.sync(name="site", body=body, idempotency_key="build-1", **here)
finished = get_git_job_run.sync(name="site", id=started.id, wait=60, **here)
image = {"spec": {"template": {"spec": {"containers": [{"name": "main", "image": "web:2"}]}}}}
rollout = patch_deployment.sync(name="web", body=KubegateStrategicMergePatch.from_dict(image), wait=60, **here)
assert list_generated_test_awkward.sync(**here).total_count == 0
first_page = list_git_job.sync(first=1, **here)

print(json.dumps({
    "created": created.phase,
    "failed": [failed.code, failed.run.phase],
    "triggered": [finished.phase, finished.generation, finished.cause],
    "repeated": trigger_git_job.sync(name="site", body=body, idempotency_key="build-1", wait=60, **here).id == started.id,
    "rollout": rollout.phase,
    "branch": get_git_job.sync(name="site", **here).spec.git.branch,
    "pages": [[row.name for row in first_page.items], names(after=first_page.page_info.end_cursor)],
    "byColumn": names(where_name_starts_with="si"),
    "byPath": names(where_paths=KubegatePathFilters.from_dict({"where.spec.git.branch.ne": "main"})),
    "groups": [[row.value, row.count] for row in list_git_job.sync(group_by="namespace", **here).items],
}))
