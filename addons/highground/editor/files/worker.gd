@tool
extends Node
## Runs one piece of work at a time on a thread, and hands its result to the main thread.

var _thread: Thread
var _job: Object
var _on_done: Callable
var _is_cancelled := false


func _process(_delta: float) -> void:
	if not _thread:
		return
	if not _thread.is_alive():
		var on_done := _on_done
		on_done.call(_join())
	elif _is_cancelled:
		# Again and again, because a job forgets a cancel that came before its call began.
		_job.cancel()


func _exit_tree() -> void:
	abandon()


## `job` has `get_progress` and `cancel`.
func start(job: Object, work: Callable, on_done: Callable) -> void:
	_job = job
	_on_done = on_done
	_is_cancelled = false
	_thread = Thread.new()
	_thread.start(work)


func is_busy() -> bool:
	return _thread != null


func get_progress() -> float:
	return _job.get_progress()


## The result still arrives, as the work may have been too far on to stop.
func cancel() -> void:
	_is_cancelled = true


func was_cancelled() -> bool:
	return _is_cancelled


## Stops the work, waits for that, and drops its result.
func abandon() -> void:
	while _thread and _thread.is_alive():
		_job.cancel()
		OS.delay_msec(5)
	if _thread:
		_join()


func _join() -> Variant:
	var result: Variant = _thread.wait_to_finish()
	_thread = null
	_job = null
	_on_done = Callable()
	return result
