import { requestsOf } from '../../facts/behaviour/requests.ts';
import { onePerLine } from '../../facts/behaviour/sites.ts';
import { field, option } from '../../facts/code/flow/read.ts';
import { inputsOf } from '../../facts/contract/model-calls.ts';
import { callbackRoutes, proxyLibraries } from '../../facts/contract/oauth.ts';
import { modernityOf } from '../../facts/contract/revision.ts';
import { usedTexts } from '../../facts/contract/written.ts';
import { parsedOrNothing, parseJson } from '../../facts/parse-json.ts';
import type { ServerFacts } from '../../facts/server.ts';
import { asArray, asObject, asString } from '../../model/json.ts';
import { allOf, fail, notApplicable, notVerified, type Outcome, partial, pass } from '../outcome.ts';
import { codeRule } from '../rule.ts';
import { ownOrLibrary } from './proxy-rule.ts';

function metadataDocuments({ repo, shipped }: ServerFacts): Outcome[] {
  return shipped
    .filter((file) => /(client|oauth|cimd)[^/]{0,255}(\/[^/]{0,255})?\.json$/i.test(file))
    .flatMap((file) => {
      const data = asObject(parsedOrNothing(parseJson, repo.read(file)));
      const [id, at] = [asString(data.client_id) ?? '', { file, line: 1 }];
      if (!/^https?:\/\//.test(id)) return [];
      const fault =
        (!/^https:\/\/[^/]+\/./.test(id) && 'a client_id that is no HTTPS URL with a path') ||
        (!data.client_name && 'no client_name') ||
        (asArray(data.redirect_uris).length === 0 && 'no redirect_uris');
      return [
        fault
          ? fail({ text: `The client metadata document has ${fault}.`, at })
          : notVerified('Is the document served at its client_id, with accurate redirect_uris?', [
              { text: `It names itself ${id}.`, at },
            ]),
      ];
    });
}

export default codeRule((code, server) => {
  const registrations = onePerLine(requestsOf(code).map(({ call }) => call)).flatMap((call) => {
    const body = inputsOf(call).find((value) => field(value, 'redirect_uris'));
    if (!body) return [];
    const { at } = call;
    if (field(body, 'application_type'))
      return [
        notVerified('Is dynamic registration only the fallback, and are its credentials kept by issuer?', [
          { text: 'It registers itself here.', at },
        ]),
      ];
    return [
      (modernityOf(server).serves === 'yes' ? fail : partial)({
        text: 'It registers itself dynamically, without application_type.',
        at,
      }),
    ];
  });
  const outcomes = [...registrations, ...metadataDocuments(server)];
  if (outcomes.length > 0) return allOf(outcomes);
  const fixed = proxyLibraries(code).find(({ call }) =>
    option(call.args, 'upstream_client_id', 'client_id', 'upstreamClientId', 'clientId'),
  );
  if (fixed)
    return pass({ text: `${fixed.call.name} is given one pre-registered client for one provider.`, at: fixed.at });
  const signs = [
    ...callbackRoutes(code),
    ...usedTexts(code, /^(client_credentials|authorization_code|client_secret)$/),
  ];
  if (signs.length > 0)
    return notVerified(
      'Are the client credentials used with one issuer only?',
      signs.slice(0, 5).map(({ at }) => ({ text: 'It acts as an OAuth client here.', at })),
    );
  return proxyLibraries(code).length > 0
    ? ownOrLibrary(code, [], 'how it registers upstream')
    : notApplicable('The server is no OAuth client.');
});
