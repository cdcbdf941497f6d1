package reader

import "github.com/ontrust/ontrust/findings"

// Loading says how the agent being read treats an entry. Its methods return changed copies.
type Loading struct {
	loader findings.Loader
	site   findings.Site
}

// On starts a loading that is honoured, documented and acts on the host.
func On(trigger findings.Trigger, gate findings.Gate) Loading {
	return Loading{
		loader: findings.Loader{Trigger: trigger, Gate: gate, Status: findings.Honoured, Evidence: findings.Documented},
		site:   findings.Host,
	}
}

// Trigger returns when the entry fires.
func (l Loading) Trigger() findings.Trigger { return l.loader.Trigger }

// At changes the trigger.
func (l Loading) At(trigger findings.Trigger) Loading { l.loader.Trigger = trigger; return l }

// Behind changes the gate.
func (l Loading) Behind(gate findings.Gate) Loading { l.loader.Gate = gate; return l }

// In changes where the entry acts.
func (l Loading) In(site findings.Site) Loading { l.site = site; return l }

// Waived says that a headless run skips the gate.
func (l Loading) Waived() Loading { l.loader.Headless = findings.HeadlessWaived; return l }

// Blocked says that a headless run leaves the entry off without saved trust or a flag.
func (l Loading) Blocked() Loading { l.loader.Headless = findings.HeadlessBlocked; return l }

// FromSource says that the claim was read in the vendor's code. An unconfirmed claim stays so.
func (l Loading) FromSource() Loading { return l.knownBy(findings.FromSource) }

// Observed says that the claim was seen in a run. An unconfirmed claim stays so.
func (l Loading) Observed() Loading { return l.knownBy(findings.Observed) }

// Unconfirmed says that no primary source supports the claim.
func (l Loading) Unconfirmed() Loading { return l.knownBy(findings.Unconfirmed) }

func (l Loading) knownBy(evidence findings.Evidence) Loading {
	if l.loader.Evidence != findings.Unconfirmed {
		l.loader.Evidence = evidence
	}
	return l
}

// Ignored says that the entry has no effect in a project file.
func (l Loading) Ignored() Loading { l.loader.Status = findings.Ignored; return l }

// IgnoredSince says that versions before the given one obeyed the entry.
func (l Loading) IgnoredSince(version string) Loading {
	l.loader.IgnoredSince = version
	return l.Ignored()
}

// If adds what else must hold, as a phrase that can end a sentence: "once the skill is invoked".
func (l Loading) If(condition string) Loading { l.loader.Condition = condition; return l }
