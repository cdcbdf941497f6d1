package walk

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/follow/event"
	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/model/effect"
)

// Recording is what one run of a program did, kept so that another command need not follow it again.
type Recording struct {
	events []*event.Event
	// plain holds those of the events that carry no data, and replayed the recordings whose events it has.
	plain    map[plainEvent]bool
	replayed map[*Recording]bool
	// writes holds what the run has left under each key of the record.
	writes map[string]string
	// asked holds what the run found under each key that it looked for in the record of written files, or wrote there last.
	asked map[string]partial.Origin
	// start is the record's clock, and steps the number of steps, when the run began.
	start, steps int
	stops        int
	// depends is set if the run found something there from before it.
	depends bool
	// lackedArchive is set if it looked for a file while no archive had been unpacked.
	lackedArchive bool
	// budget is what it began with, and isCutShort is set if that ran out.
	budget     int
	isCutShort bool
	// isPartial is set if the run left code out only because of what it ran inside.
	isPartial bool
}

// maxRecorded bounds the events of a recording. A run with more is followed again.
const maxRecorded = 20_000

// plainEvent is all of an event that carries no data, but for the steps that lead to it.
type plainEvent struct {
	place                                             effect.Place
	target, text, why, config, by, digest, registries string
	ecosystem                                         findings.Ecosystem
	kind                                              event.Kind
	object                                            event.Object
	gap                                               event.Gap
	doubt                                             event.Doubt
	author                                            event.Author
	unpinned, inDependency                            bool
}

// add keeps an event, unless it only repeats another.
func (r *Recording) add(e *event.Event) {
	if len(r.events) == maxRecorded {
		return
	}
	if len(e.Data)+len(e.Choices) == 0 {
		key := plainEvent{
			place: e.Place, target: e.Target, text: e.Text, why: e.Why, config: e.Config, by: e.By, digest: e.Digest, registries: e.Registries,
			ecosystem: e.Ecosystem, kind: e.Kind, object: e.Object, gap: e.Gap, doubt: e.Doubt, author: e.Author, unpinned: e.Unpinned, inDependency: e.InDependency,
		}
		if r.plain[key] {
			return
		}
		r.plain[key] = true
	}
	r.events = append(r.events, new(*e))
}

// Size counts what a recording holds.
func (r *Recording) Size() int { return len(r.events) + len(r.asked) + len(r.writes) }

// Recordings counts those that are under way.
func (w *Walk) Recordings() int { return len(w.recordings) }

// LeaveOut says that code is not followed again, because it has been under way since so many recordings were.
// Those begun since lack that code, and would hide it from a command that does not pass through it.
func (w *Walk) LeaveOut(since int) {
	for _, recording := range w.recordings[min(since, len(w.recordings)):] {
		recording.isPartial = true
	}
}

// HasHeard reports whether the walk has had the events of a whole run.
func (w *Walk) HasHeard(run *Recording) bool { return w.replayed[run] && !run.isCutShort }

// isNews reports whether the walk, or a recording that is under way, lacks the events of a run. After this, none does.
func (w *Walk) isNews(run *Recording) bool {
	isNews := !w.replayed[run]
	w.replayed[run] = true
	for _, recording := range w.recordings {
		isNews = isNews || !recording.replayed[run]
		recording.replayed[run] = true
	}
	return isNews
}

// Recorded runs a body, and returns its recording, or nil if that would not hold for another run.
func (c *Cursor) Recorded(body func()) *Recording {
	recording := &Recording{
		plain: map[plainEvent]bool{}, replayed: map[*Recording]bool{}, asked: map[string]partial.Origin{},
		writes: map[string]string{}, start: c.record.clock, steps: len(c.Steps), stops: -c.Stops, budget: c.budget,
	}
	c.recordings = append(c.recordings, recording)
	start := c.spent
	body()
	c.recordings = c.recordings[:len(c.recordings)-1]
	recording.stops += c.Stops
	recording.isCutShort = !c.HasBudget()
	// A run that uses a command's budget up by itself would do so again.
	if recording.isCutShort && c.spent-start < c.stepsOfACommand()/2 || c.Search != nil || recording.isPartial || len(recording.events) == maxRecorded {
		return nil
	}
	c.isNews(recording)
	recording.plain, recording.replayed = nil, nil
	return recording
}

// Replay does here what a recorded run did, and reports whether the recording holds here.
// A rough one holds unless the command has since put a secret or foreign text where the run looks.
func (c *Cursor) Replay(recording *Recording, isRough bool) bool {
	if recording.depends && !isRough || recording.lackedArchive && c.record.hasArchive {
		return false
	}
	// A search, or a walk with more to spend, gets further than a run that was cut short.
	if recording.isCutShort && (c.Search != nil || c.budget > recording.budget+c.stepsOfACommand()/10) {
		return false
	}
	if len(c.record.written) > 0 || len(c.recordings) > 0 {
		c.Spend(len(recording.asked) / 16)
		for key, had := range recording.asked {
			if _, found := c.Record().Get(key); found && (!isRough || c.record.written[key].telling&^had != 0) {
				return false
			}
		}
	}
	events := recording.events
	if !c.isNews(recording) {
		events, c.Effects = nil, c.Effects+1
	}
	c.Spend(len(events) + len(recording.writes))
	for _, recorded := range events {
		e := c.Rebased(recorded, recording)
		c.Limited = c.Limited || e.Kind == event.NotUnderstood && e.Gap == event.Limit
		c.hear(e)
	}
	for _, key := range slices.Sorted(maps.Keys(recording.writes)) {
		c.Record().Put(key, recording.writes[key])
	}
	c.Stops += recording.stops
	return true
}

// Rebased returns an event of a recorded run, with the steps that lead to it from here.
func (c *Cursor) Rebased(e *event.Event, recording *Recording) *event.Event {
	if e == nil {
		return nil
	}
	rebased := *e
	rebased.Steps = slices.Concat(c.Steps, e.Steps[min(recording.steps, len(e.Steps)):])
	return &rebased
}

// Key spells some texts as one, which no other texts share. It keeps their holes.
func Key(texts ...string) string {
	var key strings.Builder
	for _, text := range texts {
		key.WriteString(strconv.Itoa(len(text)) + " ")
		key.WriteString(text)
		key.WriteByte(' ')
	}
	return key.String()
}
