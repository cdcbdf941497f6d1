package script

import (
	"strconv"
	"strings"

	"github.com/ontrust/ontrust/internal/follow/partial"
	"github.com/ontrust/ontrust/internal/follow/walk"
)

const (
	// maxText bounds text that is put together; a literal may be longer.
	maxText = 256 << 10
	// maxProduct is the number of readings after which the further choices in one text are merged, unless they are notable.
	maxProduct = 8
	// maxFurther is as far as readings are counted.
	maxFurther = 1 << 20
	// minSpelledOut is how many character codes it takes to hide a word.
	minSpelledOut = 4
)

// text makes a value of partly known text.
func (m *maker) text(text string) *value {
	return &value{text: text, isText: true, origins: m.vouched(m.holes.Marks(text), text)}
}

// vouched gives the origins of a text as a whole. The parts keep their own.
func (m *maker) vouched(origins partial.Marks, text string) partial.Marks {
	if origins.Has(partial.InputPath) && !m.holes.Whole(text) {
		return origins.Without(partial.AsGiven)
	}
	return m.holes.Vouched(origins, text)
}

// thinned keeps the readings of a text from multiplying, and more tightly in a large program.
func (m *maker) thinned(v *value) *value {
	ordinary := 48
	if m.isLarge() {
		ordinary = 4
	}
	if int(v.further) > 2*ordinary && !m.meter.exhausted {
		var readings int
		v.text, readings = m.holes.Thinned(v.text, ordinary)
		m.meter.total += m.holes.TakeWork() * ticksPerStep / walk.BytesPerStep
		v.further, v.origins = int32(min(readings-1, ordinary)), v.origins.Union(m.holes.Marks(v.text))
	}
	return v
}

// hidden is decoded text whose spelling could be worked out. It stands for both, so that
// a hidden name or address is still followed, and running it is still seen for what it is.
func (m *maker) hidden(spelling string, origins partial.Marks) *value {
	if !origins.Has(partial.Hidden) || spelling == "" {
		return &value{text: spelling, isText: true, origins: origins}
	}
	return &value{text: m.holes.Choice(spelling, m.holes.Unknown("…", origins...)), spelling: spelling, isText: true, origins: origins}
}

// textOf gives a value as partly known text. One that is not text keeps its hole, so that a path is recognised when it is used again.
func (m *maker) textOf(v *value) string {
	switch {
	case v.also != nil:
		options := make([]string, len(v.also))
		for at, alternative := range v.also {
			options[at] = m.textOf(alternative)
		}
		return m.holes.Choice(options...)
	case v.isText:
		return v.text
	case v.parts != nil:
		return m.holes.Fresh("…", m.derived(v).origins)
	case v.api != "":
		if m.named[v.api] == "" {
			m.named[v.api] = m.holes.Fresh("…", nil)
		}
		return m.named[v.api]
	case v.text == "":
		v.text = m.holes.Fresh("…", v.origins)
	}
	return v.text
}

// readings gives the texts that a value may be, as far as they are known in full, and whether there may be others.
func (m *maker) readings(v *value) (texts []string, others bool) {
	if text, ok := v.constant(); ok {
		return []string{text}, false
	}
	if !v.isText && v.also == nil {
		return nil, true
	}
	for text := range m.holes.Texts(m.textOf(v)) {
		if m.meter.tickOn(text); partial.Known(text) {
			texts = append(texts, text)
		} else {
			others = true
		}
	}
	return texts, others
}

func (m *maker) concat(values ...*value) *value {
	var text, spelling strings.Builder
	isConstant, isSpelt, codes, readings := true, false, 0, 1
	for _, v := range values {
		part := m.textOf(v)
		further := int(v.further) + max(len(v.also)-1, 0)
		if text.Len()+len(part) > maxText || further > 0 && readings > maxProduct && !m.holes.IsNotable(part) {
			part, further = m.merged(v, part), 0
		}
		readings = min(readings*(further+1), maxFurther)
		text.WriteString(part)
		if v.origins.Has(partial.CharCode) {
			codes++
		}
		_, ok := v.constant()
		isConstant, isSpelt = isConstant && ok, isSpelt || v.spelling != ""
	}
	m.meter.tickOn(text.String())
	result := &value{text: text.String(), isText: true, origins: m.vouched(m.carried(values...).Without(partial.CharCode|partial.Numbers), text.String()), further: int32(readings - 1)}
	if isConstant && isSpelt && text.Len() < maxText {
		for _, v := range values {
			known, _ := v.constant()
			spelling.WriteString(known)
		}
		result.spelling = spelling.String()
	}
	if known, ok := result.constant(); codes >= minSpelledOut {
		origins := result.origins.With(partial.Mark{Origin: partial.Decoded, Name: "character codes", Scripted: true})
		if !ok {
			return from(origins)
		}
		return m.hidden(known, origins)
	}
	if result.spelling != "" {
		return result
	}
	return m.thinned(result)
}

// merged gives the hole that stands for a text of which only the origins are kept.
func (m *maker) merged(v *value, text string) string {
	origins := m.carried(v).Edited().With(partial.Mark{Origin: partial.Merged})
	if m.holes.IsNotable(text) {
		origins = origins.With(partial.Mark{Origin: partial.Unlisted})
	}
	return m.holes.Fresh("…", origins)
}

func (m *maker) join(items []*value, separator *value) *value {
	joined := make([]*value, 0, 2*len(items))
	for at, item := range items {
		if at > 0 {
			joined = append(joined, separator)
		}
		joined = append(joined, item)
	}
	return m.concat(joined...)
}

// format fills in %s, {}, {0} and {name}.
func (m *maker) format(pattern *value, arguments []*value, named *value) *value {
	rest, known := pattern.constant()
	if !known || !m.meter.tickOn(rest) {
		return m.derived(append([]*value{pattern, named}, arguments...)...)
	}
	var pieces []*value
	for next := 0; ; next++ {
		at := strings.IndexAny(rest, "%{")
		if at < 0 || at == len(rest)-1 {
			return m.concat(append(pieces, m.hidden(rest, pattern.origins))...)
		}
		key, size := placeholder(rest[at:])
		filling := named.field(key)
		if position, err := strconv.Atoi(key); err == nil {
			next = position
		}
		switch {
		case size == 0:
			filling, size, next = literal(rest[at:at+1]), 1, next-1
		case filling == nil && next >= 0 && next < len(arguments):
			filling = arguments[next]
		case filling == nil:
			filling = m.piece(append([]*value{named}, arguments...)...)
		}
		pieces, rest = append(pieces, m.hidden(rest[:at], pattern.origins), filling), rest[at+size:]
	}
}

func placeholder(text string) (key string, size int) {
	const longest = 40
	if text[0] == '%' {
		verb := strings.TrimLeft(text[1:min(len(text), longest)], "0123456789.-+")
		if end := strings.IndexByte(verb, ')'); strings.HasPrefix(text, "%(") && end > 0 && end+1 < len(verb) {
			return verb[1:end], end + 3
		}
		if verb != "" && strings.IndexByte("sdrfx", verb[0]) >= 0 {
			return "", min(len(text), longest) - len(verb) + 1
		}
		return "", 0
	}
	end := strings.IndexByte(text[:min(len(text), longest)], '}')
	if end < 0 || strings.ContainsAny(text[1:end], "\"' {") {
		return "", 0
	}
	return text[1:end], end + 1
}

// json writes a value as JSON, as far as finding an answer or a grant in it needs. All else is one hole.
func (m *maker) json(v *value) *value {
	const maxDepth = 3
	var write func(v *value, depth int) string
	write = func(v *value, depth int) string {
		var options []string
		for _, object := range v.alternatives() {
			var text strings.Builder
			for at := 0; object.isObject() && depth < maxDepth && at < len(object.parts.keys) && m.meter.tick(1); at++ {
				switch key, item := object.parts.keys[at], object.parts.items[at].value; {
				case item == nil:
				case m.answerKey(key) != "":
					text.WriteString(`"` + m.answerKey(key) + `":` + m.holes.Choice(m.answers(item, func(inner *value) string { return write(inner, depth+1) })...))
				case item.isObject():
					text.WriteString(write(item, depth+1))
				case item.isList() && len(item.parts.items) > 0:
					text.WriteString(`"` + key + `":[…`)
				case strings.EqualFold(item.api, "true"), item.isText && len(item.text) < maxNameLength && partial.Known(item.text):
					text.WriteString(`"` + key + `":` + strings.ToLower(item.api) + item.text + ",")
				}
			}
			options = append(options, text.String())
		}
		return m.holes.Choice(options...)
	}
	origins := m.derived(v).origins.Edited()
	return &value{text: "{" + write(v, 0) + m.holes.Fresh("…", origins), isText: true, origins: origins}
}

// answers writes each thing that may stand under an answer's key.
func (m *maker) answers(item *value, object func(*value) string) []string {
	var options []string
	for _, v := range item.alternatives() {
		if v.isObject() {
			options = append(options, object(v))
		} else {
			options = append(options, `"`+m.textOf(v)+`"`)
		}
	}
	return options
}

// answerKey gives a key as agents spell it, if they look for an answer under it. PowerShell's keys are kept in lower case.
func (m *maker) answerKey(key string) string {
	for _, known := range m.terms.AnswerKeys {
		if key == known || strings.EqualFold(key, known) && key == strings.ToLower(key) {
			return known
		}
	}
	return ""
}
