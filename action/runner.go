package action

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// runner is what the runner's variables say.
type runner struct {
	eventName, eventPath    string
	serverURL, apiURL       string
	repository, ref, commit string
	workspace, temp         string
	outputFile, summaryFile string
}

func readRunner(getenv func(string) string) (runner, error) {
	var missing []string
	need := func(name string) string {
		if getenv(name) == "" {
			missing = append(missing, name)
		}
		return getenv(name)
	}
	r := runner{
		eventName: need("GITHUB_EVENT_NAME"), eventPath: need("GITHUB_EVENT_PATH"),
		serverURL: need("GITHUB_SERVER_URL"), apiURL: need("GITHUB_API_URL"),
		repository: need("GITHUB_REPOSITORY"), ref: need("GITHUB_REF"), commit: need("GITHUB_SHA"),
		workspace: need("GITHUB_WORKSPACE"), temp: need("RUNNER_TEMP"),
		outputFile: need("GITHUB_OUTPUT"), summaryFile: need("GITHUB_STEP_SUMMARY"),
	}
	if len(missing) > 0 {
		return r, fmt.Errorf("this runs only in GitHub Actions, which sets %s", strings.Join(missing, ", "))
	}
	return r, nil
}

// appendTo adds to one of the files through which a step talks to the runner.
func appendTo(name, text string) error {
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
