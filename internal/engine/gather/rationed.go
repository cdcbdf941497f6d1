package gather

import (
	"path"
	"slices"
	"strings"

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

func (r *rationed) followPrompt(text *reading) offered {
	var all offered
	bundle := text.bundle()
	r.follower.Together(func() {
		for _, s := range bundle.scripts {
			all.scripts = append(all.scripts, r.followRun(text.entry, s.run, effect.Place{Path: s.path}))
		}
	})
	all.offers = make([][]followedOffer, len(bundle.pages))
	for i, p := range bundle.pages {
		for _, offer := range p.Offers {
			if !isFollowedElsewhere(text, offer) {
				all.offers[i] = append(all.offers[i], followedOffer{offer, r.followOffer(text, p, offer, offer.Command)})
			}
		}
	}
	return all
}

// isFollowedElsewhere reports whether an offer only starts a script of the skill, or one that always-on text orders.
func isFollowedElsewhere(text *reading, offer instruction.Offer) bool {
	isNamed := func(s script) bool { return s.run.Script != "" && strings.Contains(offer.Line, path.Base(s.path)) }
	return offer.IsPlain() && (text.isAlwaysOn || slices.ContainsFunc(text.bundle().scripts, isNamed))
}

// followOffer follows the command of an offer, or one of its lines.
func (r *rationed) followOffer(text *reading, p page, offer instruction.Offer, command instruction.Command) followed {
	run := effect.Run{Role: effect.Helper, Line: command.Line, Dialect: offer.Dialect, Dir: r.folderFor(text, command.Line), PluginRoot: text.what.PluginRoot}
	return r.followRun(text.entry, run, p.place(command.Span))
}

// folderFor returns a skill's folder, from the entry's root, if a command names a file in it.
func (r *rationed) folderFor(text *reading, line string) string {
	if !text.isSkill {
		return ""
	}
	for word := range strings.FieldsSeq(line) {
		if _, isScript := known.LanguageOfFile(strings.Trim(word, `"'`)); !isScript {
			continue
		}
		if _, err := r.library.Tree.Resolve(path.Join(text.what.SkillDir, strings.Trim(word, `"'`))); err == nil {
			return text.fromRoot()
		}
	}
	return ""
}
