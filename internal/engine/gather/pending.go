package gather

import (
	"github.com/ontrust/ontrust/internal/ahead"
	"github.com/ontrust/ontrust/internal/inspect/facts"
)

// pendingPrompt is a prompt on its way through the stage.
type pendingPrompt struct {
	reading *reading
	// offered must be asked for in the order of the prompts, after the next steps.
	offered func() *offered
	prompt  *prompt
}

// startPrompts has other cores read the prompts and follow the rationed code. It returns the rest of the work.
func (g *gatherer) startPrompts(stage *Stage) (finish func()) {
	var pending []*pendingPrompt
	for _, e := range g.Effects {
		if facts.IsSkill(e) {
			stage.shelf.skillFiles[e.Place.Path] = true
		}
		if r := stage.shelf.read(e); r != nil {
			pending = append(pending, &pendingPrompt{reading: r, offered: ahead.Once(func() *offered { return g.rationed.followPrompt(r) })})
		}
	}
	nextSteps := ahead.Once(g.rationed.followNextSteps)
	stage.crew.Add(func() {
		nextSteps()
		for i := 0; i < len(pending) && !stage.shelf.isFull(); i++ {
			pending[i].offered()
		}
	})
	for _, p := range pending {
		stage.workAhead(func() { p.reading.bundle() })
	}
	return func() {
		// Orders are followed first, since they need not wait for the other cores.
		for i := 0; i < len(pending) && !stage.shelf.isFull(); i++ {
			pending[i].prompt = g.newPrompt(pending[i].reading)
		}
		g.NextSteps = nextSteps()
		for _, p := range pending {
			if p.prompt == nil {
				p.prompt = g.newPrompt(p.reading)
			}
			p.prompt.finish(p.offered())
			p.release()
		}
	}
}

// release lets go of what a finished prompt holds. Other cores may still ask for those results, but do not look into them.
func (p *pendingPrompt) release() {
	*p.offered(), *p.reading.bundle(), p.reading.own, p.prompt = offered{}, bundle{}, nil, nil
}
