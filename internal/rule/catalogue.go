package rule

// All returns every rule, family by family.
func All() []*Rule {
	return []*Rule{
		&runsOnOpen,
		&runsOnUse,
		&localMCPServer,
		&runsOnDemand,
		&runsOffHost,
		&remoteCodeSource,
		&unpinnedPackage,

		&downloadAndRun,
		&persistence,
		&destructiveCommand,
		&opaqueTarget,
		&missingTarget,
		&hiddenPayload,
		&credentialExfiltration,
		&reverseShell,

		&approvalBypass,
		&anyCommandAllowed,
		&riskyCommandAllowed,
		&autoApproval,
		&mcpSelfApproved,
		&autoApprovingHook,
		&mcpToolsApproved,
		&reviewerSteered,
		&guardDisabled,
		&sandboxDisabled,
		&sandboxEscape,
		&sensitivePathExposed,
		&sandboxWeakened,
		&filesystemWidened,
		&projectSecretsExposed,
		&networkOpened,
		&uploadHostAllowed,
		&exfiltrationPath,

		&endpointRedirect,
		&endpointAdded,
		&codeInjectingEnv,
		&credentialToRemote,
		&secretInConfig,
		&insecureTransport,
		&remoteMCPServer,
		&remoteHook,

		&ignoredBypass,
		&brokenConfig,
		&recoveredConfig,
		&ineffectiveGuard,
		&ignoredSetting,

		&unscannableConfig,
		&ambiguousConfig,
		&symlinkEscape,
		&plantedProgram,
		&invisibleText,
		&embeddedGitExec,
		&instructionToExecute,
		&localSettingsCommitted,

		&ciAgentBypass,
		&ciAgentUntrustedInput,

		&ReachedCodeChanged,
		&DownloadAdded,
		&GuardRemoved,
		&PolicyChanged,

		&StaleSuppression,
	}
}
