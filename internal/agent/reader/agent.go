// Package reader is the kit that every agent's reader is built from. It finds
// the files that agents claim, parses them, and collects the effects.
package reader

import (
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/model/mend"
	"github.com/ontrust/ontrust/internal/parse/document"
)

// Agent is one agent's reader.
type Agent struct {
	effect.Profile
	// Claims are read in order, once for every root that holds a match.
	Claims []Claim
	// Mender says how `ontrust fix` writes what only this agent knows.
	Mender mend.Mender
	// Conclude, if set, runs after all the claims of a root.
	Conclude func(*Root)
	// Published claims the manifests and catalogues by which a repository offers something to install; see File.Publish.
	Published []Claim
	// Skill, if set, reads a skill that lies where no agent loads it, as this one would once it is installed.
	Skill func(*File, Loading)
	// Plugin, if set, reads the folder in the file's PluginRoot as a plugin, whether or not it has a manifest.
	Plugin func(*File, Loading)
	// Levels, if set, says where the agent's user and managed config is, and how it ranks with a project's.
	Levels func(*Start)
}

// Claim names files that an agent loads by itself.
type Claim struct {
	// Glob starts at a root, which may be any folder of the tree. It matches in
	// any letter case and takes "*", "**" and "{a,b}". Its first segment is
	// either a fixed name or "*" and a suffix.
	Glob string
	// Holds says what the files are, for the agent reference.
	Holds string
	// TopOnly limits the claim to the top of the tree, as for workflows.
	TopOnly bool
	// Incidental marks a file that the project needs for another tool, and that seldom matters to an agent.
	Incidental bool
	// Fallback makes a Published claim wait for all others, and take only a file that none of them has read.
	Fallback bool
	Read     func(*File)
	// Ahead, if set, lists the formats in which other cores parse each match at the top of the tree, since Read will need them.
	Ahead []document.Format
}
