"""The GPU's faults, as far as they can be shown without one."""

from types import SimpleNamespace

import pytest
import torch
from accelerate.state import AcceleratorState
from transformers import AutoModel, AutoModelForMaskedLM

from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model import devices
from synesth_corpus.model.finetuning.backbone import Backbone
from synesth_corpus.model.finetuning.hardware import Hardware, processes
from synesth_corpus.model.finetuning.schedule import Precision
from synesth_corpus.model.masked import load_masked_model
from synesth_corpus.model.quick.encoder import FrozenEncoder, Window
from tests.support import record, run, write_records


@pytest.fixture(autouse=True)
def unchosen(monkeypatch):
    monkeypatch.setenv("SYNESTH_DEVICE", "auto")
    devices._device_for.cache_clear()
    yield
    devices._device_for.cache_clear()


def test_a_card_that_cannot_work_is_named_and_the_cpu_is_used(monkeypatch, caplog):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nSearch for it")

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch, "ones", fail)
    assert [devices.choose_device().type for _ in range(2)] == ["cpu", "cpu"]
    assert caplog.text.count("the CPU is used: CUDA error: no kernel image is available.") == 1


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("CUDA error: out of memory\nCUDA kernel errors might be reported later"),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
        torch.OutOfMemoryError("Tried to allocate 2.00 MiB"),
    ],
)
def test_a_card_that_is_full_is_not_called_unsupported(monkeypatch, caplog, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch, "ones", fail)
    assert devices.choose_device().type == "cpu"
    assert "memory is full" in caplog.text and "PyTorch" not in caplog.text
    monkeypatch.setenv("SYNESTH_DEVICE", "cuda")
    with pytest.raises(SynesthError, match=r"its memory is full\. Close other programs"):
        devices.choose_device()


@pytest.mark.parametrize(("generations", "precision"), [((7, 8), "bf16"), ((8, 7), "fp32")])
def test_the_precision_is_that_of_the_chosen_card(monkeypatch, generations, precision):
    current = [0]
    processes()
    monkeypatch.setenv("SYNESTH_DEVICE", "cuda:1")
    monkeypatch.setattr(devices, "_fault_of", lambda _: None)
    for name, mock in {
        "is_available": lambda: True,
        "set_device": lambda device: current.append(device.index),
        "current_device": lambda: current[-1],
        "get_device_properties": lambda card: SimpleNamespace(major=generations[card]),
    }.items():
        monkeypatch.setattr(torch.cuda, name, mock)
    assert Hardware.choose() == Hardware(torch.device("cuda:1"), Precision(precision))
    assert FrozenEncoder("any").is_bf16 == (precision == "bf16")


@pytest.mark.parametrize(("device", "status"), [("CPU", 0), ("cuda:77", 1), ("toaster", 1)])
def test_a_device_that_is_asked_for_is_used_or_refused(project, tiny_encoder, device, status):
    project.folder.mkdir()
    file = write_records(project.folder / "one.jsonl", [record("歌聲很【甜】。")])
    options = "--encoder", tiny_encoder, "--project", project.folder
    result = run("predict", file, "--device", device, *options)
    assert result.exit_code == status
    assert (f"Cannot use the device '{device}'" in result.stderr) == bool(status)


@pytest.mark.parametrize(
    ("kind", "load"), [(AutoModel, Backbone.pretrained), (AutoModelForMaskedLM, load_masked_model)]
)
def test_no_kernel_is_fetched_from_the_hub(tiny_encoder, monkeypatch, kind, load):
    asked, real = [], kind.from_pretrained
    monkeypatch.setattr(
        kind, "from_pretrained", lambda name, **how: asked.append(how) or real(name, **how)
    )
    load(tiny_encoder)
    assert [how["use_kernels"] for how in asked] == [False]


@pytest.mark.parametrize(
    "said", ["MPS backend out of memory (MPS allocated: 9 GB)", "Invalid buffer size: 14.06 GB"]
)
def test_running_out_of_memory_on_mps_is_explained(tiny_encoder, monkeypatch, said):
    def fail(*_):
        raise RuntimeError(said)

    monkeypatch.setattr(FrozenEncoder, "_read", fail)
    with pytest.raises(SynesthError, match=r"ran out of memory.*--device cpu"):
        FrozenEncoder(tiny_encoder).encode([Window("聲音很", "冷", "。")])


def test_an_fp16_config_scales_no_gradients(monkeypatch):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "fp16")
    AcceleratorState._reset_state(reset_partial_state=True)
    assert (processes().mixed_precision, processes().scaler) == ("no", None)
