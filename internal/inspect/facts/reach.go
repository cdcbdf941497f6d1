package facts

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/model/behaviour"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// Summary returns the trail that says what an effect's code can do, and reports whether the effect has code.
func (s *Scan) Summary(e *effect.Effect) (Trail, bool) {
	trail, isFollowed := s.Trails[e]
	unknown := func(why string) (Trail, bool) {
		trail.Unknown = append(slices.Clip(trail.Unknown), effect.Hop{Place: e.Place, Message: why})
		return trail, true
	}
	switch what := e.What.(type) {
	case effect.Run:
		switch {
		case what.Manual || !e.IsHonoured() && len(OnceObeyed(e)) == 0:
			return unknown("starts only by hand, or not at all, and so is not followed")
		case what.Role == effect.Plugin:
			return unknown("runs inside the agent, and can use all that the agent hands it")
		}
		return trail, true
	case effect.Variable:
		if what.Injects != "" {
			return unknown("changes how other programs start")
		}
		return trail, false
	case effect.Instructions:
		return trail, isFollowed && len(trail.Does)+len(trail.Unknown) > 0
	default:
		return trail, false
	}
}

// Reach says how far all that starts unasked goes, on opening the repository.
func (s *Scan) Reach() findings.Reach {
	reach := findings.ReachNothing
	for _, e := range s.Effects {
		reach = behaviour.Further(reach, s.reachOnOpening(e))
	}
	for _, dir := range s.GitDirs {
		for _, c := range dir.Commands {
			if !c.Routine && s.IsEmbedded(dir, c) {
				reach = behaviour.Further(reach, findings.ReachUnknown)
			}
		}
	}
	return reach
}

func (s *Scan) reachOnOpening(e *effect.Effect) findings.Reach {
	if e.Package != nil {
		return findings.ReachNothing
	}
	switch what := e.What.(type) {
	case effect.LoadCode:
		if e.IsUnasked() && e.Site == findings.Host {
			return findings.ReachBeyond
		}
	case effect.Defect:
		// What was not read may start anything.
		if what.Fault == effect.Unscannable {
			return findings.ReachUnknown
		}
	}
	if !RunsUnasked(e) {
		return findings.ReachNothing
	}
	trail, _ := s.Summary(e)
	return trail.Reach()
}
