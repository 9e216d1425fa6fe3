"""Each reason for saying no, with what happened and what to do, in both languages."""

from enum import Enum
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

from . import roles
from .conventions import REFUSAL_HEADER


class Refusal(Enum):
    LOGGED_OUT = (401, "登入已失效，請重新登入。", "You are no longer logged in. Log in again.")
    NOT_A_LEAD = (403, "只有主持人可以使用權杖。", "Only a lead can use a token.")
    NO_DESK = (
        403,
        "這個帳號已停用，或還沒有分配到工作。請聯絡主持人。",
        "This account is closed, or has no work yet. Ask your lead.",
    )
    NOT_YOURS = (
        403,
        "這不是你的題目。請重新開啟你自己的連結；如果登入的不是你，請先登出。",
        "This is not your work. Open your own link again, and log out first if the login is not yours.",
    )
    NO_ANSWER = (400, "請先選一個答案。", "Choose an answer first.")
    GONE = (404, "主持人已收回剛才那一題。", "Your lead has taken that item back.")
    CLOSED = (409, "這一題已經結束，不能再改。", "This item is closed, and cannot be changed.")
    NEW_VOTES = (409, "票數變了。", "The votes have changed.")

    def reply(self, request: Any) -> Any:
        status, chinese, english = self.value
        wording = roles.wording_for(request.user)
        if request.path_info.startswith("/api/"):
            response = JsonResponse(
                {"detail": wording(f"<zh>{chinese} </zh>{english}")}, status=status
            )
        else:
            told = {"chinese": chinese, "english": english, "has_desk": self is not Refusal.NO_DESK}
            page = render_to_string("guard_refusal.html", told, request)
            response = HttpResponse(wording(page), status=status)
        response[REFUSAL_HEADER] = self.name
        return response
