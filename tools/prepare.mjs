// npm runs this when it installs from a git URL. It is plain JavaScript because nothing is built yet.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  // A global install passes its settings in the environment, which would make the nested installs global too.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)/i.test(name)),
  );
  rmSync('node_modules', { recursive: true, force: true });
  for (const command of ['install', 'build'])
    execFileSync('npx', ['-y', packageManager, command], { stdio: 'inherit', env });
}
