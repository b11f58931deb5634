// The line of a Python script, through functions of the interpreter that is already in the process.

#include <dlfcn.h>

#include "tracer/process.hpp"

namespace oclperf::trace {
namespace {

template <class Signature>
Signature* python_function(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

struct Python {
  using Get = void*(void*);
  int (*is_initialized)() = python_function<int()>("Py_IsInitialized");
  void* (*own_thread)() = python_function<void*()>("PyGILState_GetThisThreadState");
  Get* interpreter_of = python_function<Get>("PyThreadState_GetInterpreter");
  Get* first_thread = python_function<Get>("PyInterpreterState_ThreadHead");
  Get* next_thread = python_function<Get>("PyThreadState_Next");
  int (*take_lock)() = python_function<int()>("PyGILState_Ensure");
  void (*give_lock)(int) = python_function<void(int)>("PyGILState_Release");
  void* (*frame)() = python_function<void*()>("PyEval_GetFrame");
  int (*line_of)(void*) = python_function<int(void*)>("PyFrame_GetLineNumber");
  Get* code_of = python_function<Get>("PyFrame_GetCode");  // the newest of these, from 3.9
  void* (*attribute)(void*, const char*) =
      python_function<void*(void*, const char*)>("PyObject_GetAttrString");
  Get* file_name_bytes = python_function<Get>("PyUnicode_EncodeFSDefault");
  const char* (*text_of)(void*) = python_function<const char*(void*)>("PyBytes_AsString");
  void (*release)(void*) = python_function<void(void*)>("Py_DecRef");
};

}  // namespace

std::string python_position() {
  static const Python python;
  if (python.code_of == nullptr || python.is_initialized() == 0) return {};
  // OpenCV may hold a lock here for which another thread waits while it has the interpreter's.
  void* thread = python.own_thread();
  if (thread == nullptr || python.first_thread(python.interpreter_of(thread)) != thread ||
      python.next_thread(thread) != nullptr)
    return {};
  std::string position;
  const int lock = python.take_lock();
  if (void* frame = python.frame()) {
    void* code = python.code_of(frame);
    void* name = python.attribute(code, "co_filename");
    void* bytes = name == nullptr ? nullptr : python.file_name_bytes(name);
    if (bytes != nullptr)
      position = std::to_string(python.line_of(frame)) + ' ' + python.text_of(bytes);
    for (void* object : {bytes, name, code}) python.release(object);
  }
  python.give_lock(lock);
  return position;
}

}  // namespace oclperf::trace
