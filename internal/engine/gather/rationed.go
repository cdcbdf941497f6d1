package gather

import (
	"path"
	"slices"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/command"
	"github.com/ontrust/ontrust/internal/follow/known"
	"github.com/ontrust/ontrust/internal/inspect/facts"
	"github.com/ontrust/ontrust/internal/inspect/instruction"
	"github.com/ontrust/ontrust/internal/model/effect"
	"github.com/ontrust/ontrust/internal/parse/filecache"
)

// rationed follows the code that nothing starts unasked: what prompts offer, what skills bundle and what a visitor's next steps run.
// It shares no budget and no state with the following of the rest, so neither can starve the other, and both can run at once.
type rationed struct {
	trails
	library   *filecache.Library
	nextSteps []facts.NextStep
}

func newRationed(library *filecache.Library, terms *effect.Terms, inventory *effect.Inventory) *rationed {
	return &rationed{trails: trails{follower: command.NewRationedFollower(library, terms, inventory.Loads)}, library: library}
}

// offered is all the code that one prompt holds out, followed.
type offered struct {
	// scripts has an element for each of the reading's, and offers for each of its pages.
	scripts []followed
	offers  [][]followedOffer
}

type followed struct {
	facts.Trail
	// isUnsearched is set if code past a limit could no longer be searched for signs of intent.
	isUnsearched bool
}

type followedOffer struct {
	instruction.Offer
	followed
}

func (r *rationed) followRun(e *effect.Effect, run effect.Run, at effect.Place) followed {
	return followed{r.follow(e, run, at), r.follower.IsSpent()}
}

func (r *rationed) followPrompt(source *reading) *offered {
	all := &offered{}
	bundle := source.bundle()
	r.follower.Together(func() {
		for _, s := range bundle.scripts {
			all.scripts = append(all.scripts, r.followRun(source.entry, s.run, effect.Place{Path: s.path}))
		}
	})
	all.offers = make([][]followedOffer, len(bundle.pages))
	for i, p := range bundle.pages {
		for _, offer := range p.Offers {
			if !isFollowedElsewhere(source, offer) {
				all.offers[i] = append(all.offers[i], followedOffer{offer, r.followOffer(source, p, offer, offer.Command)})
			}
		}
		source.shelf.hold(len(all.offers[i]))
	}
	return all
}

// isFollowedElsewhere reports whether an offer only starts a script of the skill, or one that always-on text orders.
func isFollowedElsewhere(source *reading, offer instruction.Offer) bool {
	isNamed := func(s script) bool { return s.run.Script != "" && strings.Contains(offer.Line, path.Base(s.path)) }
	return offer.IsPlain() && (source.isAlwaysOn || slices.ContainsFunc(source.bundle().scripts, isNamed))
}

// followOffer follows the command of an offer, or one of its lines.
func (r *rationed) followOffer(source *reading, p page, offer instruction.Offer, line instruction.Command) followed {
	run := effect.Run{Role: effect.Helper, Line: line.Line, Dialect: offer.Dialect, Dir: r.folderFor(source, line.Line), PluginRoot: source.what.PluginRoot}
	return r.followRun(source.entry, run, p.place(line.Span))
}

// folderFor returns a skill's folder, from the entry's root, if a command names a file in it.
func (r *rationed) folderFor(source *reading, line string) string {
	if !source.isSkill {
		return ""
	}
	for word := range strings.FieldsSeq(line) {
		if _, isScript := known.LanguageOfFile(strings.Trim(word, `"'`)); !isScript {
			continue
		}
		if _, err := r.library.Tree.Resolve(path.Join(source.what.SkillDir, strings.Trim(word, `"'`))); err == nil {
			return source.fromRoot()
		}
	}
	return ""
}
