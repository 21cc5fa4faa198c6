import { asObject, asString, asStrings } from '../../model/json.ts';
import type { Manifest } from './manifest.ts';
import type { Repo } from './repo.ts';

export interface Origin {
  licence?: string;
  repository?: string;
}

const SOURCE_LINK = /source|repo|code|github|gitlab/i;
const CODE_HOST = /\/\/(www\.)?(github\.com|gitlab\.|bitbucket\.org|codeberg\.org|git\.)/;

function originOf({ file, ecosystem, name, data }: Manifest, repo: Repo): Origin {
  if (ecosystem === 'go') return { repository: name?.includes('.') ? `https://${name}` : undefined };
  const fields = { ...data, ...asObject(asObject(data.tool).poetry), ...asObject(data.project) };
  const { license, repository, homepage, urls, classifiers } = fields;
  // Built Python metadata and setup.py are not parsed, so they are searched.
  const text = Object.keys(data).length === 0 ? (repo.read(file) ?? '') : '';
  const links = [
    ...Object.entries({ repository: asObject(repository).url ?? repository, homepage, ...asObject(urls) }),
    ...[...text.matchAll(/^(?:Project-URL: ([^,\n]{0,200}),|Home-page:| *url ?=) *["']?([^\s"']+)/gm)].map(
      ([, label = '', url]) => [label, url] as const,
    ),
  ];
  const link = links.find(([label, url]) => url && (SOURCE_LINK.test(label) || CODE_HOST.test(asString(url) ?? '')));
  const classified = /License :: (?:OSI Approved :: )?([^\n"']+)/.exec([...asStrings(classifiers), text].join('\n'));
  const named = /^(?:License(?:-Expression)?: | *license ?= ?["'])(?!UNKNOWN)([^\n"']{1,80})/m.exec(text);
  const { text: inline, type } = asObject(license);
  return {
    licence: asString(inline ?? type ?? license) ?? named?.[1] ?? classified?.[1],
    repository: asString(link?.[1]),
  };
}

/** The licence and the source repository that a package's manifests name. */
export function declaredOrigin(manifests: Manifest[], repo: Repo): Origin {
  const origins = manifests.map((manifest) => originOf(manifest, repo));
  return {
    licence: origins.find(({ licence }) => licence)?.licence,
    repository: origins.find(({ repository }) => repository)?.repository,
  };
}
