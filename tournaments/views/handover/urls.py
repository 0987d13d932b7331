from django.urls import include, path

from tournaments.views.handover import either, laptop, server, wire

of_the_desk = [
    path("", either.handover, name="handover"),
    path("status/", either.status, name="handover-status"),
    path("withdraw/", server.withdraw, name="handover-withdraw"),
    path("event.json", server.event_as_file, name="handover-file"),
    path("upload/", server.upload, name="handover-upload"),
    path("reclaim/", server.reclaim, name="handover-reclaim"),
    path("players/", server.players, name="handover-players"),
    path("give-back/", laptop.give_back, name="give-back"),
    path("results.json", laptop.results_as_file, name="give-back-file"),
]

urlpatterns = [
    path("t/<slug:tournament_id>/desk/laptop/", include(of_the_desk)),
    path("install/take/", laptop.take, name="take"),
    # Laptops of other versions know these.
    path("take/<slug:secret>", server.link_page, name="handover-link"),
    path("api/laptop/offer", wire.offer, name="handover-offer"),
    path("api/laptop/take", wire.take, name="handover-take"),
    path("api/laptop/handovers/<slug:handover_id>", wire.send, name="handover-send"),
]
