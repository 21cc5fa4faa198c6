import { protectionOf } from '../../facts/serving/protections.ts';
import { notVerified, pass } from '../outcome.ts';
import { endpointRule, exposure, hasPowers, theListener, whyMeant } from './listeners.ts';

export default endpointRule((endpoint, server, code) => {
  const { address, at, byDefault } = endpoint;
  if (!address)
    return notVerified('The port is opened outside the code.', [{ text: 'The transport is made here.', at }]);
  if (address.reach === 'loopback')
    return pass({ text: `Binds ${address.host || "the library's default, loopback,"} unless told otherwise.`, at });
  if (address.reach !== 'all')
    return notVerified('The default address is not known to be loopback.', [{ text: 'It listens here.', at }]);
  const { state } = protectionOf(server, endpoint, 'credential');
  const meant = whyMeant(endpoint, server);
  const isOpen = state === 'off' || state === 'optional';
  // A listener that must be asked for is no danger to those who run the server as it comes.
  const isSevere = byDefault && state === 'off' && !meant && endpoint.traced && hasPowers(code);
  return exposure(endpoint, {
    severity: isSevere ? 'high' : state === 'on' ? 'low' : 'medium',
    message: [
      `${theListener(endpoint)} binds all interfaces by default (${address.host || 'no host is given'})`,
      isOpen ? ' and asks for no credential, so anyone who can reach the machine can call its tools.' : '.',
      meant ? ` That may be meant, as ${meant}.` : '',
    ].join(''),
    fix: 'Bind 127.0.0.1 by default, and take another address from a flag or variable that a container image sets.',
    refs: ['CWE-1327'],
  });
});
