import type { Location } from '../../model/location.ts';
import { constantOf, option } from '../code/flow/read.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import { deploymentOf } from './deployment.ts';
import { deploymentFiles } from './dockerfile.ts';
import { findLines } from './search.ts';
import { workloadsOf } from './workloads.ts';

export interface Instances {
  count: number;
  /** Workers share a port, so no balancer can tell them apart. */
  of: 'replica' | 'worker';
  at: Location;
}

export const BALANCER_FILE = /\.(cfg|conf|ya?ml|tf|template)$|Caddyfile$/;

/** The most processes that the repository's files run side by side. Undefined when they do not say. */
export const instancesOf = derived((server: ServerFacts): Instances | undefined => {
  const { launches, replicas } = deploymentOf(server);
  const workers = [
    ...launches.map(({ command, at }) => ({
      count: Number(/(?:--workers|corn\b.{0,500} -w)[\s=",]+(\d+)/.exec(command)?.[1]),
      at,
    })),
    ...(server.code?.calls ?? [])
      .filter(({ api }) => api === 'uvicorn.run')
      .map(({ args, at }) => ({ count: Number(constantOf(option(args, 'workers'))), at })),
  ].find(({ count }) => count > 1);
  if (workers) return { ...workers, of: 'worker' };
  const manifests = deploymentFiles(server, /\.ya?ml$/).filter((file) => !/values[^/]{0,255}$/.test(file));
  const scaled = findLines(server.repo, manifests, /^\s*maxReplicas: \d+$/).map(({ text, at }) => ({
    count: Number(text.split(' ')[1]),
    at,
  }));
  const workloads = workloadsOf(server);
  // These run one instance unless told otherwise. A platform's dashboard can scale the others.
  const isSingle = workloads.every(({ platform }) => platform === 'Compose' || platform === 'Kubernetes');
  const implied = isSingle ? workloads.map(({ at }) => ({ count: 1, at })) : [];
  const [most] = [...scaled, ...(replicas ? [replicas] : []), ...implied].sort((a, b) => b.count - a.count);
  return most && { ...most, of: 'replica' };
});
