nodeLinker: node-modules
# No dependency needs its install script: better-sqlite3 13 carries its binaries.
enableScripts: false
enableTelemetry: false
