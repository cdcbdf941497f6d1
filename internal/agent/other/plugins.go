package other

import (
	"path"

	"github.com/ontrust/ontrust/internal/agent/reader"
	"github.com/ontrust/ontrust/internal/agent/shape"
)

// pluginFolders describes plugins in Claude Code's layout that load because
// they are there, with no install step and no manifest.
type pluginFolders struct {
	// parent is a glob two segments long, such as ".agents/plugins".
	parent string
	plugin shape.Plugin
	// off, if set, reports whether the repository's own settings disable a plugin.
	off func(root *reader.Root, name string) bool
}

func (p pluginFolders) claims(load reader.Loading) []reader.Claim {
	return []reader.Claim{
		p.part("hooks/hooks.json", "plugin hooks", load, p.plugin.ReadHooksFile),
		p.part(".mcp.json", "plugin MCP servers", load, p.plugin.ReadServersFile),
		p.part("{plugin.json,.plugin/plugin.json,.claude-plugin/plugin.json}", "plugin manifests", load,
			func(f *reader.File, load reader.Loading) { p.plugin.ReadManifest(f, parseJSON(f), load) }),
	}
}

// part claims the files that a glob matches in each plugin.
func (p pluginFolders) part(glob, holds string, load reader.Loading, read fileReader) reader.Claim {
	return claim(p.parent+"/*/"+glob, holds, load, func(f *reader.File, load reader.Loading) {
		folder := fromRoot(f)[:3]
		if p.off == nil || !p.off(f.Root, folder[2]) {
			f.PluginRoot = path.Join(f.Root.Dir, path.Join(folder...))
			read(f, load)
		}
	})
}
