// Preloaded into the CLI. FAIL_AT=3 makes its third change to the disk fail: by a kill, or with FAIL_BY=space by a full disk.
const fs = require('node:fs');

const { FAIL_AT, FAIL_BY } = process.env;
let changes = 0;

const noSpace = (syscall) =>
  Object.assign(new Error(`ENOSPC: no space left on device, ${syscall}`), { code: 'ENOSPC', syscall });

function failing(original, name) {
  return (path, ...rest) => {
    if (++changes < Number(FAIL_AT) || (FAIL_BY === 'space' && !/^(write|mkdir)/.test(name)))
      return original(path, ...rest);
    if (name.startsWith('write')) original(path, rest[0].slice(0, rest[0].length / 2), rest[1]);
    if (FAIL_BY !== 'space') process.kill(process.pid, 'SIGKILL');
    throw noSpace(name);
  };
}

for (const name of ['writeFileSync', 'renameSync', 'rename', 'mkdirSync', 'rmSync', 'rmdirSync'])
  fs[name] = failing(fs[name], name);

// A disk that fills up during a write takes a part and reports no error. Only the next write fails.
const { write } = fs;
let isFull = false;
fs.write = (fd, data, offset, length, position, done) => {
  if (isFull) return done(noSpace('write'));
  if (++changes < Number(FAIL_AT)) return write(fd, data, offset, length, position, done);
  isFull = true;
  const written = fs.writeSync(fd, data, offset, length >> 1, position);
  if (FAIL_BY !== 'space') process.kill(process.pid, 'SIGKILL');
  done(null, written, data);
};
