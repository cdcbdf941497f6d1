package known

import "slices"

func pythonCalls() []rows {
	return slices.Concat(pythonBuiltins(), pythonData(), pythonSystem(), pythonNetwork(), pythonPackages())
}

func pythonBuiltins() []rows {
	return []rows{
		of(IsNothing, "", "None"),
		of(IsScriptFile, "", "__file__"),
		of(Summarises, "", "True", "True.*", "False", "False.*", "Ellipsis", "NotImplemented", "__name__", "__doc__", "__package__", "len", "bool", "int", "float", "complex",
			"abs", "round", "pow", "divmod", "hash", "id", "isinstance", "issubclass", "callable", "hasattr", "range", "slice", "object",
			"dir", "hex", "oct", "bin", "ord", "super", "property", "staticmethod", "classmethod", "SystemExit", "KeyboardInterrupt", "StopIteration",
			"StopAsyncIteration", "GeneratorExit", "ExceptionGroup", "type"),
		of(Summarises, "", "any", "all").draining(),
		of(Computes, "", "min", "max", "sum", "next").draining(),
		of(Computes, "", "zip", "anext", "format", "ascii", "delattr", "str.*", "int.*", "float.*", "bytes.*", "dict.*", "object.*"),
		of(Transforms, "", "repr", "memoryview"),
		of(Keeps, "", "str", "iter", "aiter", "compile", "vars"),
		of(Collects, "", "list", "tuple", "set", "frozenset", "sorted").draining(),
		of(Filters, "", "filter"),
		of(Merges, "", "dict").draining(),
		of(Maps, "", "map"),
		of(Enumerates, "", "enumerate"),
		of(Reverses, "", "reversed"),
		of(GetsMember, "", "getattr"),
		of(SetsMember, "", "setattr"),
		of(Gives, "", "globals", "locals").with("builtins"),
		of(SpellsCodes, "", "chr"),
		of(MakesBytes, "", "bytes", "bytearray"),
		of(Decodes, "", "bytes.fromhex", "bytearray.fromhex"),
		of(Opens, "", "open"),
		of(ReadsInput, "", "input"),
		of(Prints, "", "print"),
		of(Exits, "", "exit", "quit"),
		of(Evaluates, "", "exec", "eval"),
		of(ImportsTop, "", "__import__", "importlib.__import__"),
		of(Unmodelled, "", "builtins.*"),
	}
}

func pythonData() []rows {
	return []rows{
		all(Computes, "re", "string", "textwrap", "math", "cmath", "statistics", "decimal", "fractions", "numbers", "itertools", "functools", "operator",
			"collections", "heapq", "bisect", "array", "struct", "difflib", "fnmatch", "unicodedata", "html", "ast", "tokenize", "token", "csv", "ipaddress",
			"urllib.parse", "urllib.error", "json", "base64", "binascii", "zlib", "contextlib", "threading", "queue", "concurrent", "pprint", "traceback",
			"argparse", "getopt", "mimetypes", "email", "calendar", "colorsys", "graphlib", "gettext", "reprlib", "weakref", "signal", "select", "selectors",
			"atexit", "contextvars", "configparser", "tomllib", "shlex", "asyncio", "xml", "posixpath", "ntpath", "os.path", "warnings"),
		all(Summarises, "__future__", "typing", "typing_extensions", "dataclasses", "enum", "abc", "errno", "stat", "keyword", "hashlib", "hmac", "locale",
			"zoneinfo", "fcntl", "msvcrt", "gc", "ssl", "termios", "tty", "http.HTTPStatus", "copy", "types"),
		all(Generates, "time", "datetime", "uuid", "secrets", "random"),
		of(Computes, "random.", "choice", "choices", "sample", "shuffle"),
		of(Unmodelled, "", "operator.attrgetter", "operator.methodcaller", "types.FunctionType", "types.CodeType", "types.LambdaType", "typing.get_type_hints",
			"asyncio.start_server", "asyncio.open_unix_connection", "asyncio.subprocess", "argparse.FileType", "signal.raise_signal", "signal.pthread_kill",
			"string.Formatter", "xml.sax", "ssl.get_server_certificate"),
		of(Summarises, "asyncio.subprocess.", "PIPE", "DEVNULL", "STDOUT", "Process"),
		of(Summarises, "functools.", "wraps", "lru_cache", "cache", "cached_property", "total_ordering"),
		of(Summarises, "contextlib.", "contextmanager", "asynccontextmanager", "suppress"),
		of(CallsLater, "", "atexit.register", "threading.Thread", "threading.Timer", "signal.signal"),
		of(Keeps, "", "asyncio.run").draining(),
		of(Keeps, "", "copy.copy", "copy.deepcopy", "textwrap.dedent", "asyncio.wait_for", "contextlib.closing", "io.TextIOWrapper", "io.BufferedReader"),
		of(Keeps, "", "typing.cast").from(1),
		of(Merges, "", "types.SimpleNamespace", "collections.OrderedDict", "dataclasses.asdict", "dataclasses.replace"),
		of(Transforms, "", "io.StringIO", "io.BytesIO", "pprint.pformat", "pickle.dumps", "marshal.dumps", "binascii.hexlify", "zlib.compress", "gzip.compress",
			"bz2.compress", "lzma.compress", "codecs.encode", "urllib.parse.urlencode", "urllib.parse.quote", "urllib.parse.quote_plus", "email.mime.text.MIMEText"),
		of(WritesJSON, "json.", "dumps"),
		of(DumpsJSON, "", "json.dump", "pickle.dump"),
		of(ParsesData, "", "json.loads", "json.load", "tomllib.load", "tomllib.loads"),
		of(Quotes, "shlex.", "quote"),
		of(SplitsLine, "shlex.", "split"),
		of(Encodes, "base64.", "b64encode", "urlsafe_b64encode", "standard_b64encode", "b32encode", "b16encode", "b85encode", "encodebytes"),
		of(Decodes, "base64.", "b64decode", "urlsafe_b64decode", "standard_b64decode", "b32decode", "b16decode", "b85decode", "a85decode", "decodebytes"),
		of(Decodes, "binascii.", "unhexlify", "a2b_base64", "a2b_hex"),
		of(DecodesByCodec, "codecs.", "decode"),
		of(DecodesPercent, "urllib.parse.", "unquote"),
		of(ResolvesURL, "urllib.parse.", "urljoin"),
		of(Decompresses, "", "zlib.decompress", "gzip.decompress", "bz2.decompress", "lzma.decompress", "marshal.loads"),
		of(Unpickles, "", "pickle.loads", "pickle.load"),
		all(Logs, "logging"),
		of(OpensToWrite, "logging.", "FileHandler", "handlers.RotatingFileHandler", "handlers.TimedRotatingFileHandler", "handlers.WatchedFileHandler"),
		of(Unmodelled, "logging.", "handlers", "config"),
	}
}

func pythonSystem() []rows {
	return []rows{
		of(IsEnvironment, "os.", "environ", "environb"),
		of(IsInput, "sys.", "stdin", "__stdin__"),
		of(IsOutput, "sys.", "stdout", "__stdout__"),
		of(IsErrorOutput, "sys.", "stderr", "__stderr__"),
		of(IsArguments, "sys.", "argv").from(1),
		of(IsModulePath, "sys.", "path"),
		of(IsText, "sys.", "executable").with("python3"),
		of(IsText, "os.", "sep", "path.sep").with("/"),
		of(IsText, "os.", "pathsep").with(":"),
		of(IsText, "os.", "linesep").with("\n"),
		of(IsText, "os.", "curdir").with("."),
		of(IsText, "os.", "pardir").with(".."),
		of(IsText, "os.", "devnull").with("/dev/null"),
		of(Exits, "", "sys.exit", "os._exit", "os.abort"),
		of(Describes, "sys.", "platform", "platform.*", "version", "version.*", "version_info", "version_info.*", "maxsize", "exc_info", "getsizeof",
			"getdefaultencoding", "getfilesystemencoding", "setrecursionlimit", "getrecursionlimit", "dont_write_bytecode", "prefix", "byteorder"),
		of(Describes, "os.", "name", "uname", "getlogin", "getuid", "geteuid", "getgid", "cpu_count", "isatty", "get_terminal_size", "getloadavg", "strerror",
			"umask", "fsync", "close", "fstat", "set_blocking", "PathLike", "R_OK", "W_OK", "X_OK", "F_OK", "SEEK_SET", "SEEK_CUR", "SEEK_END",
			"O_RDONLY", "O_WRONLY", "O_RDWR", "O_CREAT", "O_EXCL", "O_APPEND", "O_TRUNC", "O_NOFOLLOW", "O_CLOEXEC", "O_NONBLOCK"),
		of(Describes, "", "platform.*", "getpass.getuser", "socket.gethostname", "shutil.get_terminal_size", "shutil.disk_usage", "sysconfig.*", "importlib.metadata.version"),
		of(Generates, "os.", "getpid", "getppid", "urandom"),
		of(GetsVariable, "os.", "getenv"),
		of(SetsVariable, "os.", "putenv"),
		of(ChangesFolder, "", "os.chdir", "contextlib.chdir"),
		of(GivesWorkingFolder, "", "os.getcwd", "pathlib.Path.cwd"),
		of(GivesHome, "", "pathlib.Path.home"),
		of(GivesTempFolder, "", "tempfile.gettempdir"),
		of(ResolvesPath, "", "os.path.join", "posixpath.join", "pathlib.Path", "pathlib.PurePath", "pathlib.PurePosixPath", "pathlib.PosixPath", "pathlib.PureWindowsPath"),
		of(GivesParent, "os.path.", "dirname"),
		of(GivesName, "os.path.", "basename"),
		of(Keeps, "os.", "fspath", "fsdecode", "fsencode", "fdopen", "path.expanduser", "path.abspath", "path.realpath", "path.normpath", "path.normcase"),
		of(ExpandsVariables, "os.path.", "expandvars"),
		of(FindsProgram, "shutil.", "which"),
		of(Inspects, "os.", "stat", "lstat", "access", "readlink", "path.exists", "path.lexists", "path.isfile", "path.isdir", "path.islink", "path.getmtime", "path.getsize"),
		of(ListsFolder, "os.", "listdir"),
		of(ListsPaths, "os.", "scandir"),
		of(WalksFolder, "os.", "walk"),
		of(MatchesFiles, "glob.", "glob", "iglob"),
		of(Opens, "", "io.open", "codecs.open", "gzip.open", "bz2.open", "lzma.open"),
		of(Reads, "", "fileinput.input", "filecmp.cmp", "xml.etree.ElementTree.parse", "tokenize.open"),
		of(OpensToWrite, "", "os.open", "sqlite3.connect"),
		of(Summarises, "", "sqlite3.Row", "sqlite3.Connection", "subprocess.PIPE", "subprocess.DEVNULL", "subprocess.STDOUT", "subprocess.TimeoutExpired",
			"subprocess.CompletedProcess", "shutil.ignore_patterns"),
		of(DumpsJSON, "os.", "write"),
		of(Keeps, "os.", "read"),
		of(MakesTempFile, "tempfile.", "mkstemp", "mkdtemp", "mktemp", "NamedTemporaryFile", "TemporaryFile", "TemporaryDirectory"),
		of(MakesFolder, "os.", "mkdir", "makedirs"),
		of(Touches, "os.", "chmod", "utime", "truncate"),
		of(Copies, "shutil.", "copy", "copy2", "copyfile", "copytree"),
		of(Moves, "", "shutil.move", "os.rename", "os.replace"),
		of(Links, "os.", "symlink", "link"),
		of(Pipes, "shutil.", "copyfileobj"),
		of(Deletes, "os.", "remove", "unlink", "rmdir", "removedirs"),
		of(DeletesFolder, "shutil.", "rmtree"),
		of(OpensArchive, "", "tarfile.open", "zipfile.ZipFile"),
		of(MakesArchive, "shutil.", "make_archive"),
		of(Unpacks, "shutil.", "unpack_archive"),
		of(ChangesTheMachine, "", "os.kill", "os.killpg", "webbrowser.open"),
		of(Summarises, "", "winsound.*", "os.setsid"),

		of(StartsLine, "", "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput", "asyncio.create_subprocess_shell"),
		of(Starts, "", "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen", "pty.spawn", "os.startfile"),
		of(StartsAs, "os.", "execv", "execvp", "execve", "execvpe", "execl", "execlp", "posix_spawn", "posix_spawnp"),
		of(StartsAs, "os.", "spawnv", "spawnvp", "spawnl", "spawnlp").from(1),
		of(Keeps, "winreg.", "OpenKey", "OpenKeyEx").from(1),
		of(WritesRegistry, "winreg.", "SetValue", "SetValueEx"),
		of(StartsWords, "", "asyncio.create_subprocess_exec"),

		of(Imports, "importlib.", "import_module"),
		of(StartsModule, "runpy.", "run_module"),
		of(RunsPath, "runpy.", "run_path"),
		of(RunsPath, "importlib.", "util.spec_from_file_location", "machinery.SourceFileLoader").from(1),
		of(Summarises, "importlib.util.", "module_from_spec", "find_spec"),
	}
}

func pythonNetwork() []rows {
	return []rows{
		of(RequestsWithBody, "", "urllib.request.urlopen", "urllib.request.Request", "urllib.urlopen", "urllib2.urlopen", "urllib2.Request"),
		of(Downloads, "", "urllib.request.urlretrieve", "urllib.urlretrieve"),
		of(MakesClient, "", "urllib.request.build_opener", "http.client.HTTPConnection", "http.client.HTTPSConnection", "smtplib.SMTP", "smtplib.SMTP_SSL",
			"ftplib.FTP", "ftplib.FTP_TLS", "xmlrpc.client.ServerProxy"),
		of(LooksUp, "socket.", "gethostbyname", "gethostbyname_ex", "getaddrinfo"),
		of(MakesSocket, "socket.", "socket"),
		of(Connects, "", "socket.create_connection", "asyncio.open_connection"),
		of(Summarises, "socket.", "AF_INET", "AF_INET6", "AF_UNIX", "SOCK_STREAM", "SOCK_DGRAM", "timeout", "setdefaulttimeout"),
		of(Wires, "os.", "dup2"),
	}
}

// pythonPackages has the packages from outside the standard library that hooks commonly use.
func pythonPackages() []rows {
	verbs := []string{"get", "post", "put", "patch", "delete", "head", "options"}
	return []rows{
		of(RequestsWithBody, "requests.", verbs...),
		of(RequestsWithBody, "httpx.", verbs...),
		of(RequestsByVerb, "", "requests.request", "requests.Request", "httpx.request", "httpx.stream", "urllib3.request", "aiohttp.request"),
		of(MakesClient, "", "requests.Session", "requests.session", "httpx.Client", "httpx.AsyncClient", "aiohttp.ClientSession", "urllib3.PoolManager"),
		of(Summarises, "", "requests.exceptions.*", "httpx.Timeout", "aiohttp.ClientTimeout"),
		of(LoadsDotenv, "dotenv.", "load_dotenv", "dotenv_values", "find_dotenv"),
		of(ParsesData, "", "yaml.safe_load", "yaml.safe_load_all", "tomli.load", "tomli.loads", "toml.loads", "orjson.loads"),
		of(Transforms, "", "yaml.dump", "yaml.safe_dump", "toml.dumps", "orjson.dumps"),
		of(Unpickles, "", "yaml.load", "yaml.unsafe_load", "dill.loads", "cloudpickle.loads"),
		all(Computes, "pydantic", "jsonschema", "packaging", "colorama", "termcolor", "dateutil", "pytz", "cryptography"),
		all(RunsTheProject, "pytest", "unittest", "mypy", "pylint"),
		all(StartsAnAgent, "claude_agent_sdk").with("claude"),
		of(UsesService, "", "openai.*").with("api.openai.com"),
		of(UsesService, "", "anthropic.*").with("api.anthropic.com"),
		of(UsesService, "", "elevenlabs.*").with("api.elevenlabs.io"),

		of(Gives, "boto3.", "client", "resource", "Session().client", "Session().resource").with("boto3.client()"),
		of(Gives, "boto3.", "Session", "session.Session").with("boto3.Session()"),
		of(Gives, "boto3.client().", "Bucket").with("boto3.Bucket()"),
		of(Gives, "boto3.", "client().Object", "Bucket().Object").with("boto3.Object()"),
		of(UploadsFile, "boto3.", "client().upload_file", "Bucket().upload_file", "Object().upload_file").with(s3Domain),
		of(UploadsData, "boto3.", "client().upload_fileobj", "client().put_object", "Bucket().upload_fileobj", "Bucket().put_object", "Object().put").with(s3Domain),
		of(DownloadsObject, "boto3.", "client().download_file", "client().get_object", "Bucket().download_file", "Object().download_file", "Object().get").with(s3Domain),
		of(UsesService, "boto3.", "client().*", "Bucket().*", "Object().*").with("amazonaws.com"),

		of(Gives, "google.cloud.storage.", "Client").with("google.cloud.storage.Client()"),
		of(Gives, "google.cloud.storage.Client().", "bucket", "get_bucket").with("google.cloud.storage.Bucket()"),
		of(Gives, "google.cloud.storage.Bucket().", "blob", "get_blob").with("google.cloud.storage.Blob()"),
		of(UploadsFile, "google.cloud.storage.Blob().", "upload_from_filename").with(googleStorageDomain),
		of(UploadsData, "google.cloud.storage.Blob().", "upload_from_string", "upload_from_file").with(googleStorageDomain),
		of(DownloadsObject, "google.cloud.storage.Blob().", "download_to_filename", "download_as_bytes", "download_as_text").with(googleStorageDomain),
	}
}

// The domains under which each bucket has a host of its own.
const (
	s3Domain            = "s3.amazonaws.com"
	googleStorageDomain = "storage.googleapis.com"
)

// pythonMethods are those of a Path, and the ways from any object back to the interpreter.
func pythonMethods() []rows {
	return []rows{
		of(Reads, "", "read_text", "read_bytes"),
		of(Writes, "", "write_text", "write_bytes"),
		of(Opens, "", "open"),
		of(Inspects, "", "exists", "is_file", "is_dir", "is_symlink", "stat", "lstat"),
		of(ListsPaths, "", "iterdir", "glob", "rglob"),
		of(ResolvesPath, "", "joinpath"),
		of(MakesFolder, "", "mkdir"),
		of(Touches, "", "touch", "chmod", "lchmod"),
		of(Moves, "", "rename", "move", "move_into"),
		of(Copies, "", "copy_into"),
		of(Deletes, "", "unlink", "rmdir"),
		of(Unmodelled, "", "symlink_to", "hardlink_to", "link_to", "extractall", "load_extension", "enable_load_extension", "sock_connect", "create_connection",
			"subprocess_exec", "subprocess_shell", "create_server", "load_module", "__subclasses__", "__globals__", "__builtins__", "__getattribute__", "__code__",
			"__self__", "__loader__", "__reduce__", "f_globals", "f_builtins", "f_back", "gi_frame", "tb_frame"),
	}
}
