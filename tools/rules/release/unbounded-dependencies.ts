import { importsOf } from '../../facts/contract/written.ts';
import { lockfilesOf } from '../../facts/repo/lockfiles.ts';
import { deploymentOf } from '../../facts/repo/deployment.ts';
import { extentOf } from '../../facts/repo/nearby.ts';
import { hasUpperBound, semverRange } from '../../facts/repo/ranges.ts';
import { publicationOf } from '../../facts/repo/releasing.ts';
import { escapeRegExp } from '../../facts/repo/search.ts';
import { locateDependency, sdksOf, type SdkUse } from '../../facts/sdk-versions.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { type Evidence, allOf, fail, notApplicable, notVerified, type Outcome, pass } from '../outcome.ts';
import { hinting, underStrict } from '../repository.ts';
import { serverRule } from '../rule.ts';
import { upkeep } from './upkeep.ts';

function judgeSdk({ name, range, bounded, at }: SdkUse): Outcome {
  const declared = `${name} ${range || '(any version)'}`;
  if (bounded === undefined) return notVerified(`${declared} is not a version range.`, [{ text: declared, at }]);
  return bounded
    ? pass({ text: `${declared} excludes the next major version`, at })
    : fail({ text: `${declared} has no upper bound, so a fresh install takes the next major version untested`, at });
}

/** Open ranges on the other packages that several modules import. */
function openRanges(server: ServerFacts): Evidence[] {
  const imports = server.code ? importsOf(server.code) : [];
  return server.manifests.flatMap((manifest) =>
    manifest.dependencies.flatMap(({ name, range, runtime }) => {
      if (!runtime || sdksOf(server).some((sdk) => sdk.name === name)) return [];
      if (hasUpperBound(semverRange(range, manifest.ecosystem) ?? '0')) return [];
      const module = escapeRegExp(name).replaceAll('-', '[-_]');
      const isIt = new RegExp(`^${module}($|[./])`);
      const users = new Set(imports.filter(({ specifier }) => isIt.test(specifier)).map(({ at }) => at.file)).size;
      const text = `${name} ${range} has no upper bound, and ${users} modules import it`;
      return users > 1 ? [{ text, at: locateDependency(server, manifest, name) }] : [];
    }),
  );
}

export default serverRule((server) => {
  const sdks = sdksOf(server);
  const [lockfile] = lockfilesOf(server);
  if (server.manifests[0]?.data.private === true && lockfile) {
    return notApplicable(`The package is private, and is installed from ${lockfile}.`);
  }
  if (sdks.length === 0) return notVerified('No manifest declares a known MCP SDK or framework.');
  // Publishing by hand leaves no trace, so a package that can be built is exempt only when it is seen to be deployed.
  const isDeployed =
    deploymentOf(server).platforms.length > 0 ||
    server.manifests.every(({ data }) => data.project && !data['build-system']);
  if (lockfile && isDeployed && !publicationOf(server) && extentOf(server) === 'repository') {
    return notApplicable(`Nothing publishes the package, and ${lockfile} fixes its versions.`);
  }

  const open = openRanges(server);
  return allOf([
    ...sdks.map(judgeSdk),
    upkeep(server),
    hinting(open),
    underStrict(server, open, 'is each cap backed by an install test?'),
  ]);
});
