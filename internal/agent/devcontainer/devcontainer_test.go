package devcontainer_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ontrust/ontrust/internal/agent/devcontainer"
	"github.com/ontrust/ontrust/internal/agent/readertest"
)

const definition = "-- .devcontainer/devcontainer.json --\n"

func read(tb testing.TB, archive string) readertest.Result {
	tb.Helper()
	return readertest.Read(tb, archive, devcontainer.Agents()...)
}

func TestEachKeyHasOneEffect(t *testing.T) {
	for _, test := range []struct{ config, want string }{
		{`"initializeCommand": "make a"`, "run: runs `make a` [devcontainer open trust]"},
		{`"postCreateCommand": ["make", "a b"]`, "run: runs `make 'a b'` [devcontainer open trust container]"},
		{`"postAttachCommand": {"one": "make a"}`, "run: runs `make a` [devcontainer open trust container]"},
		{`"image": "debian:12"`, "minor: starts the image"},
		{`"features": {"registry.example.invalid/go:1": {"command": "x y"}}`, "`registry.example.invalid/go:1` [devcontainer open trust container]"},
		{`"features": {"https://example.invalid/f.tgz": {}}`, "load: loads the feature"},
		{`"mounts": ["source=${localEnv:HOME}/.ssh,target=/s,type=bind"]`, "allow write: gives write access to `${localEnv:HOME}/.ssh`"},
		{`"mounts": ["src=${localEnv:HOME}${localEnv:USERPROFILE}/.aws,dst=/s,type=bind,readonly"]`, "allow read:"},
		{`"mounts": [{"source": "/var/run/docker.sock", "target": "/d", "type": "bind"}]`, "sandbox-escape:"},
		{`"mounts": ["type=volume,dst=/h,volume-opt=o=bind,volume-opt=device=/"]`, "allow write: gives write access to `/`"},
		{`"mounts": ["source=${localEnv:SSH_AUTH_SOCK},target=/s,type=bind"]`, "sandbox-weakened:"},
		{`"workspaceMount": "source=${localWorkspaceFolder}/../..,target=/w,type=bind"`, "allow write:"},
		{`"mounts": ["source=${localEnv:HOME}/.gitconfig,target=/g,type=bind,readonly"]`, "minor:"},
		{`"mounts": ["source=${localEnv:HOME}/.gitconfig,target=/g,type=bind"]`, "allow write:"},
		{`"mounts": ["source=${localEnv:HOME}/.zshrc,target=/g,type=bind,ro"]`, "sandbox-weakened:"},
		{`"privileged": true`, "sandbox-escape:"},
		{`"capAdd": ["SYS_ADMIN"]`, "sandbox-escape:"},
		{`"capAdd": ["NET_ADMIN"]`, "minor:"},
		{`"securityOpt": ["seccomp=unconfined"]`, "sandbox-weakened:"},
		{`"runArgs": ["--privileged", "--init"]`, "sandbox-escape:"},
		{`"runArgs": ["--pid", "host"]`, "sandbox-escape:"},
		{`"runArgs": ["--network=host"]`, "sandbox-weakened:"},
		{`"runArgs": ["--device=/dev/sda"]`, "sandbox-escape:"},
		{`"runArgs": ["-v", "${localEnv:HOME}:/h:ro"]`, "allow read:"},
		{`"runArgs": ["-v/:/h"]`, "allow write: gives write access to `/`"},
		{`"runArgs": ["--env-file", ".env"]`, "credential: passes `.env`"},
		{`"runArgs": ["-e", "NPM_TOKEN"]`, "credential: passes `$NPM_TOKEN`"},
		{`"build": {"options": ["--network", "host"]}`, "sandbox-weakened:"},
		{`"remoteEnv": {"T": "${localEnv:GITHUB_TOKEN}"}`, "credential: passes `$GITHUB_TOKEN`"},
		{`"containerEnv": {"ANTHROPIC_BASE_URL": "https://example.invalid"}`, "endpoint:"},
		{`"customizations": {"vscode": {"settings": {"chat.tools.global.autoApprove": true}}}`, "prompts-off: approves every tool call [devcontainer open trust container unconfirmed]"},
		{`"customizations": {"vscode": {"mcp": {"servers": {"s": {"command": "srv"}}}}}`, "[devcontainer session trust container]"},
		{`"customizations": {"codespaces": {"repositories": {"o/*": {"permissions": "write-all"}}}}`, "sandbox-weakened:"},
	} {
		read(t, definition+"{"+test.config+"}").WantParts(test.want)
	}
}

func TestRoutineKeysHaveNoEffect(t *testing.T) {
	read(t, definition+`{
  // a comment
  "mounts": ["source=cache,target=/c,type=volume", "source=${localWorkspaceFolder}/data,target=/d,type=bind"],
  "runArgs": ["--privileged=false", "-v", "cache:/c", "--network=bridge", "--security-opt", "no-new-privileges"],
  "privileged": false,
  "remoteEnv": {"PATH": "${containerEnv:PATH}:${containerWorkspaceFolder}/bin", "ANTHROPIC_BASE_URL": "${localEnv:ANTHROPIC_BASE_URL}"},
  "customizations": {"vscode": {"settings": {"terminal.integrated.env.linux": {"PATH": "./bin"}, "git.path": "/usr/bin/git"}}},
}`).Want()
}

func TestDebuggerPairIsMinor(t *testing.T) {
	read(t, "-- .devcontainer.json --\n"+`{"capAdd": ["SYS_PTRACE"], "securityOpt": ["seccomp=unconfined"]}`).Want(
		".devcontainer.json:1 minor: gives the container the capability `SYS_PTRACE` [devcontainer open trust]",
		".devcontainer.json:1 minor: lifts the container's confinement with `seccomp=unconfined` [devcontainer open trust]",
	)
}

func TestLocalFeature(t *testing.T) {
	read(t, definition+`{"features": {"./tool": {}}}
-- .devcontainer/tool/devcontainer-feature.json --
{"privileged": true}
`).Want(
		".devcontainer/devcontainer.json:1 run: runs `.devcontainer/tool/install.sh` [devcontainer open trust container]",
		".devcontainer/tool/devcontainer-feature.json:1 sandbox-escape: starts a privileged container, which can take over the host [devcontainer open trust]",
	)
}

const compose = `
-- .devcontainer/compose.yml --
services:
  app:
    depends_on: [db]
    volumes: ["..:/src", "../..:/workspaces:cached", "data:/data"]
  db:
    volumes: [{type: bind, source: ~/.kube, target: /k, read_only: true}]
    environment: {POSTGRES_PASSWORD: postgres}
  extra:
    pid: host
  optional:
    profiles: [debug]
    privileged: true
`

func TestComposeReadsTheServicesThatStart(t *testing.T) {
	const limited = `{"dockerComposeFile": "compose.yml", "service": "app", "runServices": ["app"]}`
	started := []string{
		".devcontainer/compose.yml:4 minor: mounts `../..` [devcontainer open trust]",
		".devcontainer/compose.yml:6 allow read: gives read access to `~/.kube` [devcontainer open trust]",
	}
	read(t, definition+limited+compose).Want(started...)

	second := "-- .devcontainer/all/devcontainer.json --\n" + `{"dockerComposeFile": ["../compose.yml"], "service": "app"}`
	read(t, definition+limited+compose+second).Want(append(started,
		".devcontainer/compose.yml:9 sandbox-escape: gives the container the host's processes [devcontainer open trust]")...)
}

func TestComposeFollowsExtendsThroughACycle(t *testing.T) {
	read(t, definition+`{"dockerComposeFile": "a.yml", "service": "app", "runServices": ["app"]}
-- .devcontainer/a.yml --
services: {app: {extends: {file: b.yml, service: base}}}
-- .devcontainer/b.yml --
include: [a.yml]
services: {base: {cap_add: [ALL]}}
`).Want(".devcontainer/b.yml:2 sandbox-escape: gives the container the capability `ALL` [devcontainer open trust]")
}

func TestComposeCommandsRunInTheContainer(t *testing.T) {
	read(t, definition+`{"dockerComposeFile": "a.yml", "service": "app"}
-- .devcontainer/a.yml --
services:
  app:
    command: sleep infinity
    entrypoint: [make, a b]
    post_start: [{command: echo $$A}]
    healthcheck: {test: [CMD-SHELL, a | b]}
`).WantParts("runs `make 'a b'` [devcontainer open trust container]", "`echo $A`", "`a | b`")
}

func TestDockerFeaturesReachTheHost(t *testing.T) {
	for source, want := range map[string]string{
		"registry.example.invalid:5000/features/docker-in-docker:2":            "privileged",
		"registry.example.invalid/features/docker-outside-of-docker@sha256:00": "Docker socket",
		"docker-from-docker": "Docker socket",
	} {
		read(t, definition+`{"features": {"`+source+`": {}}}`).WantParts("load:", want)
	}
}

func FuzzRunArguments(f *testing.F) {
	for _, seed := range []string{"-v=C:/x:/y:ro", "--mount=type=bind,src=/,dst=/h", "-itv", "--secret=id=a,src=~/.npmrc", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		args, err := json.Marshal([]string{arg, "x", "--privileged"})
		if err != nil {
			t.Fatal(err)
		}
		lines := read(t, definition+`{"runArgs": `+string(args)+"}").Lines()
		if !strings.Contains(strings.Join(lines, "\n"), "privileged container") {
			t.Errorf("%q hides a later flag: %q", arg, lines)
		}
	})
}
