process.env.E2E_WATCHERS = '1';
