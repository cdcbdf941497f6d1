package rule

import (
	"slices"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/effect"
	"github.com/ontrust/ontrust/internal/invisible"
)

var invisibleText = Rule{
	ID:       "invisible-text",
	Severity: findings.Critical,
	Family:   Repository,
	Title:    "Hidden characters carry text",
	Explanation: "Tag characters, variation selectors, zero-width codes and direction overrides show as nothing, " +
		"or as something else, in editors and in pull requests. A model reads them as written.",
	Fix:      "Delete the characters, and find the commit that added them.",
	standing: apart,
	survey:   findInvisibleText,
}

func findInvisibleText(s *Scan) []Hit {
	var hits []Hit
	for _, file := range s.Files {
		text, err := s.Library.Text(file.Path)
		if err != nil {
			continue // The file is already reported as unscannable.
		}
		for _, message := range invisible.Find(text.Content) {
			hit := Hit{
				Place:   effect.Place{Path: file.Path, Span: message.Span},
				Summary: "reads text that is hidden in " + message.Carrier, Subject: message.Carrier + message.Text, Timeless: true,
			}
			if message.Text != "" {
				hit.Detail = "It says " + effect.Quote(message.Text) + "."
			}
			if i := slices.IndexFunc(s.Effects, func(e *effect.Effect) bool { return e.Place.Path == file.Path }); i >= 0 {
				hit.Effect, hit.Steps, hit.Loaders = s.Effects[i], s.Effects[i].Via, s.Effects[i].Loaders
			} else {
				hit.Summary = "an agent " + hit.Summary
			}
			hits = append(hits, hit)
		}
	}
	return hits
}
